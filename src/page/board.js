// Draws a position of either game.

/** @typedef {{x: number, y: number}} Point */

const SQUARE = 100;

/** @type {(step: Step) => string[]} */
const squaresOf = (step) => step.squares?.match(/[a-h][1-8]/g) ?? [];

/**
 * @param {Element} node
 * @param {Step} step
 * @param {boolean} isFlipped
 * @param {boolean} isImagined whether the step is from a better line
 */
function drawBoard(node, step, isFlipped, isImagined) {
  const rows = step.board.split("/").map((row) => row.replace(/\d/g, (count) => " ".repeat(Number(count))));
  const last = rows.length - 1;
  /** @param {string} name */
  const corner = (name) => {
    const [column, row] = [name.charCodeAt(0) - "a".charCodeAt(0), rows.length - Number(name[1])];
    return { x: SQUARE * (isFlipped ? last - column : column), y: SQUARE * (isFlipped ? last - row : row) };
  };
  /** @type {(name: string, kind: string) => SVGElement} */
  const tile = (name, kind) => svg("rect", { ...corner(name), width: SQUARE, height: SQUARE, class: kind });
  /** @type {(x: number, y: number, text: string) => SVGElement} */
  const label = (x, y, text) => svg("text", { x, y, class: "coordinate" }, text);

  /** @type {SVGElement[][]} */
  const [tiles, labels, pieces] = [[], [], []];
  rows.forEach((symbols, row) => [...symbols].forEach((symbol, column) => {
    const name = "abcdefgh"[column] + (rows.length - row);
    const { x, y } = corner(name);
    tiles.push(tile(name, (row + column) % 2 ? "dark" : "light"));
    if (x === 0) labels.push(label(x + 5, y + 18, name[1]));
    if (y === SQUARE * last) labels.push(label(x + SQUARE - 14, y + SQUARE - 6, name[0]));
    const owner = symbol === "-" ? "gap" : /[A-Zx]/.test(symbol) ? "first" : "second";
    if (symbol !== " ") pieces.push(svg("use", { x, y, href: `#piece-${symbol.toLowerCase()}`, class: owner }));
  }));
  const moved = squaresOf(step).map((name) => tile(name, isImagined ? "imagined" : "moved"));
  const marks = step.better ? [advice(squaresOf(step.better[0]).map(corner)), badge(step, corner)] : [];

  node.setAttribute("viewBox", `0 0 ${SQUARE * rows.length} ${SQUARE * rows.length}`);
  node.setAttribute("aria-label", `Position ${step.board}`);
  node.replaceChildren(...tiles, ...moved, ...pieces, ...labels, ...marks);
}

/**
 * An arrow for a move between two squares, and a ring for an extend in Ataxx.
 * @param {Point[]} corners
 */
function advice(corners) {
  const [from, to] = corners.map(({ x, y }) => ({ x: x + SQUARE / 2, y: y + SQUARE / 2 }));
  if (!to) return svg("circle", { cx: from.x, cy: from.y, r: 28, class: "advice" });
  const length = Math.hypot(to.x - from.x, to.y - from.y) - 8;
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const transform = `translate(${from.x} ${from.y}) rotate(${degrees})`;
  return svg("path", { d: `M22 0H${length}m-20 -18l20 18l-20 18`, transform, class: "advice" });
}

/**
 * @param {Step} step
 * @param {(name: string) => Point} corner
 */
function badge(step, corner) {
  const { x, y } = corner(squaresOf(step).slice(-1)[0]);
  const attributes = { transform: `translate(${x + 81} ${y + 19})`, class: `badge ${step.mark}` };
  return svg("g", attributes, svg("circle", { r: 18 }), svg("text", { y: 7 }, step.sign ?? ""));
}
