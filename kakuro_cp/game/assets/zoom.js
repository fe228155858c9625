// The size of the cells: two buttons, Ctrl with the wheel, and a pinch.

const ZOOM_STEP = 1.25;
const [SMALLEST_CELL, LARGEST_CELL] = [10, 120];

// The part of the grid that is at the point (x, y) of the window stays there.
function zoom(factor, { x, y }) {
  const before = byId("board").getBoundingClientRect();
  const wanted = board.cells[0].getBoundingClientRect().width * factor;
  byId("play").style.setProperty("--zoomed", `${Math.min(LARGEST_CELL, Math.max(SMALLEST_CELL, wanted))}px`);
  const after = byId("board").getBoundingClientRect();
  const grown = after.width / before.width;
  byId("scroller").scrollBy(after.x + (x - before.x) * grown - x, after.y + (y - before.y) * grown - y);
  board.hidePad();
}

for (const [id, label, factor] of [
  ["zoom-in", words.zoomIn, ZOOM_STEP],
  ["zoom-out", words.zoomOut, 1 / ZOOM_STEP],
]) {
  byId(id).title = byId(id).ariaLabel = label;
  byId(id).onclick = () => {
    zoom(factor, board.cells[selected].getBoundingClientRect());
    board.reveal(selected);
  };
}

byId("scroller").onwheel = (event) => {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoom(ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / 25)), event);
};

let pinched = null; // How far apart the two fingers were.

function pinch(event) {
  const [first, second] = event.touches;
  const apart = second && Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
  if (apart && pinched && event.type === "touchmove") {
    if (event.cancelable) event.preventDefault();
    const [x, y] = [(first.clientX + second.clientX) / 2, (first.clientY + second.clientY) / 2];
    zoom(apart / pinched, { x, y });
  }
  pinched = apart;
}
byId("scroller").addEventListener("touchstart", pinch, { passive: true });
byId("scroller").addEventListener("touchmove", pinch, { passive: false });

// A turn of the phone can leave the selected cell out of view.
matchMedia("(orientation: portrait)").onchange = () => game && board.reveal(selected);
