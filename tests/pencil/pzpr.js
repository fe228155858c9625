// Opens each link in pzpr, the code behind puzz.link, enters an answer, and reports its verdict.
const pzpr = require("pzpr");

function enter(board, kind, [row, col], value) {
  const place = board.getobj(2 * col + 1, 2 * row + 1);
  if (place.group === "border") {
    if (kind === "shikaku" || kind === "fillomino") place.setQans(value);
    else place.setLineVal(value);
  } else if (kind === "skyscrapers") place.setAnum(value || -1);
  else place.setQans(value);
}

const cases = JSON.parse(require("fs").readFileSync(0, "utf-8"));
const verdicts = cases.map(({ url, kind, entries, sizes }) => {
  // This version knows the site by its older address.
  const puzzle = new pzpr.Puzzle().open(url.replace("https://puzz.link/p", "http://pzv.jp/p.html"));
  // It reads Hitori's numbers from 16 up, but writes them a digit short.
  const again = kind === "hitori" && /[g-z]/.test(url.split("/").pop()) ? url : puzzle.getURL();
  for (const [place, value] of entries) if (value) enter(puzzle.board, kind, place, value);
  puzzle.board.rebuildInfo();
  if (kind === "fillomino") {
    for (const [[row, col], size] of sizes) {
      const cell = puzzle.board.getc(2 * col + 1, 2 * row + 1);
      if (cell.qnum === -1) cell.setAnum(size);
    }
  }
  const verdict = puzzle.check(true);
  return [again, verdict.complete ? null : verdict[0]];
});
console.log(JSON.stringify(verdicts));
