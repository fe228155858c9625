// The clock, the pause, and keeping up with other tabs.

// A longer silence between two ticks means that the computer slept.
const LONGEST_TICK_SECONDS = 10;

let lastTick = null;

const isHalted = () => byId("paused").open || byId("restarting").open;

function tick() {
  const now = Date.now();
  const elapsed = lastTick === null ? 0 : (now - lastTick) / 1000;
  lastTick = document.hidden || isHalted() ? null : now;
  if (!game) return;
  const movedElsewhere = game.load();
  if (!game.isSolved && elapsed > 0 && elapsed <= LONGEST_TICK_SECONDS) game.addTime(elapsed, now);
  if (movedElsewhere) afterMove(true);
  else if (game.isUnsaved) game.save();
  drawStanding(game);
}

function halt(dialog) {
  if (!game || game.isSolved) return;
  tick();
  lastTick = null;
  dialog.showModal();
  savePause();
}

function resume(dialog) {
  dialog.close();
  savePause();
  tick();
}

function savePause() {
  game.state.paused = byId("paused").open;
  game.save();
}

byId("pause").onclick = () => halt(byId("paused"));
byId("restart").onclick = () => halt(byId("restarting"));
byId("resume").onclick = byId("paused").oncancel = () => resume(byId("paused"));
byId("keep").onclick = () => resume(byId("restarting"));
byId("wipe").onclick = byId("again").onclick = () => {
  byId("restarting").close();
  game.restart();
  start(game.puzzle);
};

// Keys do not reach the grid behind a dialog.
addEventListener("keydown", (event) => isHalted() && event.stopPropagation(), true);
// Whatever the player does applies to the game as another tab may just have left it.
for (const type of ["click", "contextmenu", "keydown"]) addEventListener(type, tick, true);
addEventListener("pagehide", tick);
addEventListener("storage", ({ key }) => {
  if (!key?.startsWith("kakuro-cp:game:")) return;
  if (game) tick();
  else drawMenu();
});
document.onvisibilitychange = tick;
setInterval(tick, 500);
