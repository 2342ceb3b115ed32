// Moves by click, drag, touch and keys.

const hand = {
  /** @type {string | null} */
  picked: null,
  /** Whether the piece was picked before this press, which then puts it down. */
  wasPicked: false,
  isDragging: false,
};

/** @param {PointerEvent} event */
function pointAt(event) {
  const { left, top, width } = byId("board").getBoundingClientRect();
  const size = rowsOf(view.place.step.board).length;
  const [x, y] = [event.clientX - left, event.clientY - top].map((offset) => (offset * size) / width);
  const [column, row] = [x, y].map((at) => (view.isFlipped ? size - 1 - Math.floor(at) : Math.floor(at)));
  const isOnBoard = [column, row].every((at) => at >= 0 && at < size);
  return { x: SQUARE * x, y: SQUARE * y, square: isOnBoard ? FILES[column] + (size - row) : null };
}

const legalMoves = () => (app.position && mode().canMove?.() ? app.position.moves : []);

/** @returns {Decoration} */
function handDecoration() {
  const targets = legalMoves().flatMap(({ from, to }) => (to && from.includes(hand.picked ?? "") ? [to] : []));
  return { tiles: { check: [app.position?.check], picked: [hand.picked] }, targets: [...new Set(targets)] };
}

/**
 * Returns whether there is such a move. An Ataxx extend needs no source.
 * @type {(source: string | null, target: string | null) => boolean}
 */
function tryMove(source, target) {
  const options = legalMoves().filter(({ squares, from, to }) => to && to === target && (source ? from.includes(source) : squares === to));
  if (options.length === 1) {
    // With few cores, a search that went on would hold up the drawing.
    if (app.modeName === "analyse") void ask("stop", {});
    void makeMove(options[0].squares);
  }
  if (options.length > 1) offerPromotions(options.map(({ squares }) => squares));
  return options.length > 0;
}

/** @param {string[]} moves */
function offerPromotions(moves) {
  const names = { q: "Queen", r: "Rook", b: "Bishop", n: "Knight" };
  const buttons = Object.entries(names).map(([letter, name]) => {
    const symbol = app.position?.mover ? letter : letter.toUpperCase();
    return button({ "aria-label": name }, () => makeMove(moves[0].slice(0, 4) + letter), pieceIcon(symbol));
  });
  byId("promotion").replaceChildren("Promote to", ...buttons);
  byId("promotion").hidden = false;
  buttons[0].focus();
}

/** @param {string} symbol */
const pieceIcon = (symbol) => svg("svg", { viewBox: `0 0 ${SQUARE} ${SQUARE}` }, piece(symbol, {}));

/** @param {string} text as people type it */
async function makeMove(text) {
  const { game, place } = view;
  const { step } = await ask("position", { game: settingOf(game, place), play: text });
  if (!step || place !== view.place || !mode().canMove?.()) return;
  warn("");
  mode().move?.(step);
}

function bindInput() {
  const board = byId("board");
  board.onpointerdown = (event) => {
    const { square } = pointAt(event);
    if (event.button !== 0 || !square) return;
    byId("promotion").hidden = true;
    if (mode().click) return mode().click?.(square);
    const isMovable = legalMoves().some(({ from }) => from.includes(square));
    hand.wasPicked = hand.picked === square;
    hand.isDragging = !tryMove(hand.picked, square) && isMovable;
    hand.picked = hand.isDragging ? square : null;
    board.setPointerCapture(event.pointerId);
    redraw();
  };
  board.onpointermove = (event) => {
    const held = hand.isDragging && board.querySelector(`[data-on="${hand.picked}"]`);
    if (!held) return;
    const { x, y } = pointAt(event);
    board.append(fill(held, { x: x - SQUARE / 2, y: y - SQUARE / 2 }, []));
  };
  board.onpointerup = board.onpointercancel = (event) => {
    if (!hand.isDragging) return;
    const square = event.type === "pointerup" ? pointAt(event).square : null;
    if (square !== hand.picked) tryMove(hand.picked, square);
    if (square !== hand.picked || hand.wasPicked) hand.picked = null;
    hand.isDragging = false;
    redraw();
  };
  byId("typing").onsubmit = async (event) => {
    event.preventDefault();
    const text = field("typed").value.trim();
    if (!mode().canMove?.()) return warn("No move can be made now.");
    await makeMove(text);
    field("typed").value = "";
  };
}

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));
