// Draws a position of either game.

/** @typedef {{x: number, y: number}} Point */

const SQUARE = 100;
const FILES = "abcdefgh";

/** @type {(squares: string | undefined) => string[]} */
const squaresIn = (squares) => squares?.match(/[a-h][1-8]/g) ?? [];
/**
 * From the top, with a space for an empty square.
 * @param {string} board
 */
const rowsOf = (board) => board.split("/").map((row) => row.replace(/\d/g, (count) => " ".repeat(Number(count))));
/** @type {(board: string, name: string) => string} */
const symbolAt = (board, name) => rowsOf(board).at(-Number(name[1]))?.[FILES.indexOf(name[0])] ?? " ";

/** @type {(symbol: string, attributes: Attributes, kind?: string) => SVGElement} */
function piece(symbol, attributes, kind = "") {
  const owner = symbol === "-" ? "gap" : /[A-Zx]/.test(symbol) ? "first" : "second";
  return svg("use", { ...attributes, href: `#piece-${symbol.toLowerCase()}`, class: `${owner} ${kind}` });
}

/**
 * @param {Element} node
 * @param {Step} step
 * @param {boolean} isFlipped
 * @param {Decoration} decoration
 */
function drawBoard(node, step, isFlipped, { tiles = {}, arrows = [], targets = [] }) {
  const rows = rowsOf(step.board);
  const last = rows.length - 1;
  /** @param {string} name */
  const corner = (name) => {
    const [column, row] = [FILES.indexOf(name[0]), rows.length - Number(name[1])];
    return { x: SQUARE * (isFlipped ? last - column : column), y: SQUARE * (isFlipped ? last - row : row) };
  };
  /** @type {(name: string, kind: string) => SVGElement} */
  const tile = (name, kind) => svg("rect", { ...corner(name), width: SQUARE, height: SQUARE, class: kind, "data-square": name });
  /** @type {(x: number, y: number, text: string) => SVGElement} */
  const label = (x, y, text) => svg("text", { x, y, class: "coordinate" }, text);

  /** @type {SVGElement[][]} */
  const [ground, labels, pieces] = [[], [], []];
  rows.forEach((symbols, row) => [...symbols].forEach((symbol, column) => {
    const name = FILES[column] + (rows.length - row);
    const { x, y } = corner(name);
    ground.push(tile(name, (row + column) % 2 ? "dark" : "light"));
    if (x === 0) labels.push(label(x + 5, y + 18, name[1]));
    if (y === SQUARE * last) labels.push(label(x + SQUARE - 14, y + SQUARE - 6, name[0]));
    if (symbol !== " ") pieces.push(piece(symbol, { x, y, "data-on": name }));
  }));
  const tints = Object.entries({ moved: squaresIn(step.squares), ...tiles }).flatMap(([kind, names]) =>
    names.flatMap((name) => (name ? [tile(name, kind)] : [])),
  );
  const dots = targets.map(corner).map(({ x, y }) => svg("circle", { cx: x + SQUARE / 2, cy: y + SQUARE / 2, r: 14, class: "target" }));
  // An arrow that belongs to another position shows the piece that it means.
  const ghosts = arrows.flatMap(({ squares, board }) => {
    const [from, to] = squaresIn(squares);
    return board && to && symbolAt(step.board, from) === " " ? [piece(symbolAt(board, from), corner(from), "ghost")] : [];
  });
  const pointers = arrows.flatMap(({ squares, kind }) => arrow(squaresIn(squares).map(corner), kind));

  node.setAttribute("viewBox", `0 0 ${SQUARE * rows.length} ${SQUARE * rows.length}`);
  node.setAttribute("aria-label", `Position ${step.board}`);
  node.replaceChildren(...ground, ...tints, ...ghosts, ...pieces, ...labels, ...dots, ...pointers, ...badge(step, corner));
}

/**
 * An arrow for a move between two squares, a ring for an extend in Ataxx, and nothing for a pass.
 * @type {(corners: Point[], kind: string) => SVGElement[]}
 */
function arrow(corners, kind) {
  const [from, to] = corners.map(({ x, y }) => ({ x: x + SQUARE / 2, y: y + SQUARE / 2 }));
  if (!to) return from ? [svg("circle", { cx: from.x, cy: from.y, r: 28, class: `arrow ${kind}` })] : [];
  const length = Math.hypot(to.x - from.x, to.y - from.y) - 8;
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const transform = `translate(${from.x} ${from.y}) rotate(${degrees})`;
  return [svg("path", { d: `M22 0H${length}m-20 -18l20 18l-20 18`, transform, class: `arrow ${kind}` })];
}

/** @type {(step: Step, corner: (name: string) => Point) => SVGElement[]} */
function badge(step, corner) {
  const square = squaresIn(step.squares).at(-1);
  if (!step.mark || !square) return [];
  const attributes = { transform: `translate(${corner(square).x + 81} ${corner(square).y + 19})`, class: `badge ${step.mark}` };
  return [svg("g", attributes, svg("circle", { r: 18 }), svg("text", { y: 7 }, step.sign ?? ""))];
}
