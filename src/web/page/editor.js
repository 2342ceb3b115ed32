// The position editor. It only spells a FEN, which the rules then judge.

const editor = {
  symbol: "",
  /** @type {{game: Game, place: Place} | null} */
  origin: null,
};

/** @type {Mode} */
const editMode = {
  tab: "analyse",
  hides: ["players", "verdict", "moves", "typing", "games"],
  enter() {
    const { game, place } = view;
    const [, , castling] = (app.position?.fen ?? game.fen).split(" ");
    editor.origin = { game, place };
    byId("edit-mover").replaceChildren(...game.players.map(({ side }) => html("option", {}, side)));
    /** @type {HTMLSelectElement} */ (byId("edit-mover")).selectedIndex = app.position?.mover ?? 0;
    byId("castling").hidden = game.kind !== "chess";
    field("edit-castling").value = castling;
    pickSymbol(game.kind === "chess" ? "P" : "x");
    showSketch(place.step.board);
  },
  leave() {
    if (editor.origin && view.game.id === editor.origin.game.id) Object.assign(view, editor.origin);
  },
  click(square) {
    const rows = rowsOf(view.place.step.board).map((row) => [...row]);
    const row = rows[rows.length - Number(square[1])];
    row[FILES.indexOf(square[0])] = symbolAt(view.place.step.board, square) === editor.symbol ? " " : editor.symbol;
    showSketch(rows.map((symbols) => symbols.join("").replace(/ +/g, (gap) => String(gap.length))).join("/"));
  },
};

/** @param {string} board */
function showSketch(board) {
  const sketch = { ...view.game, plies: [{ board }], limit: undefined };
  showGame(sketch, rootOf(sketch));
}

/** @param {string} chosen */
function pickSymbol(chosen) {
  /** @type {Record<string, string>} */
  const names = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn", x: "Red stone", o: "Blue stone", "-": "Block" };
  const isChess = view.game.kind === "chess";
  const hadFocus = byId("palette").contains(document.activeElement);
  /** @param {string} symbol */
  const choice = (symbol) => {
    const label = `${isChess ? (symbol < "a" ? "White " : "Black ") : ""}${names[symbol.toLowerCase()]}`;
    return button({ "aria-label": label, ...(symbol === chosen ? { "aria-current": "true" } : {}) }, () => pickSymbol(symbol), pieceIcon(symbol));
  };
  editor.symbol = chosen;
  byId("palette").replaceChildren(...(isChess ? "KQRBNPkqrbnp" : "xo-").split("").map(choice));
  if (hadFocus) /** @type {HTMLElement} */ (byId("palette").querySelector("[aria-current]")).focus();
}

function bindEditor() {
  bindButtons({
    "edit-cancel": () => setMode("analyse"),
    "edit-clear": () => showSketch(view.place.step.board.replace(/[^/]+/g, view.game.kind === "chess" ? "8" : "7")),
    async "edit-done"() {
      const { kind, rules, isChess960 } = view.game;
      const mover = /** @type {HTMLSelectElement} */ (byId("edit-mover")).selectedIndex;
      const rest = kind === "chess" ? `${"wb"[mover]} ${field("edit-castling").value.trim() || "-"}` : "xo"[mover];
      const game = await ask("start", { game: { kind, rules, isChess960, fen: `${view.place.step.board} ${rest}` } });
      setMode("analyse", Object.assign(game, { id: freshId() }));
      save(game);
    },
  });
}
