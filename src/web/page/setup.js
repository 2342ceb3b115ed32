// The form for a new game, with its start on the board.

const setup = {
  /**
   * A start from the analysis, instead of the usual one.
   * @type {Setting | null}
   */
  given: null,
};

/** @type {Mode} */
const setupMode = {
  tab: "play",
  hides: ["players", "verdict", "moves", "typing"],
  async click(block) {
    const { kind, rules, fen } = view.game;
    if (kind === "ataxx") showStart(await ask("start", { game: { kind, rules, fen }, block }));
  },
};

/** @param {string} [fen] of a position of the game on the board */
async function prepareGame(fen) {
  const { kind, rules, isChess960 } = view.game;
  setup.given = fen ? { kind, rules, isChess960, fen } : null;
  if (fen) [field("new-kind").value, field("new-rules").value] = [isChess960 ? "chess960" : kind, rules];
  setMode("setup", await chosenStart());
  describeStart();
}

async function chosenStart() {
  const [choice, rules] = [field("new-kind").value, field("new-rules").value];
  const shuffle = choice === "chess960" && !setup.given ? Math.floor(960 * Math.random()) : undefined;
  const game = await ask("start", { game: setup.given ?? { kind: choice.replace("960", ""), rules }, shuffle });
  return Object.assign(game, { id: freshId() });
}

/** @param {Game} game */
function showStart(game) {
  game.id = view.game.id;
  warn("");
  showGame(game, rootOf(game));
  describeStart();
}

function describeStart() {
  const { kind, players } = view.game;
  const opponents = /** @type {HTMLSelectElement} */ (byId("new-opponent")).options;
  players.forEach(({ side }, index) => (opponents[index].text = `The engine; you are ${side}`));
  // The engine gets ready now, and not on its clock.
  void ask("search", { game: settingOf(view.game, view.place), millis: 1 }).catch(() => {});
  document.title = byId("title").textContent = "New game";
  byId("new-note").textContent = kind === "ataxx" ? "Click an empty square to block it and its mirror images." : "";
}

function beginGame() {
  const { game } = view;
  const [level, minutes, increment] = ["new-level", "new-minutes", "new-increment"].map((id) => field(id).valueAsNumber);
  const engine = field("new-opponent").value === "none" ? null : Number(field("new-opponent").value);
  const control = minutes > 0 ? [Math.round(60_000 * minutes), Math.round(1000 * increment)] : null;
  game.sitting = { engine, level, control, times: control ? [control[0], control[0]] : [] };
  const now = new Date();
  game.occasion = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0")).join(".");
  /** @type {Record<string, string>} */
  const tags = { Date: game.occasion, TimeControl: control ? `${control[0] / 1000}+${increment}` : "-" };
  game.players.forEach((player, side) => {
    if (engine !== null) player.name = side === engine ? `Ambidex level ${level}` : "You";
    // In Ataxx, the side that moves first has the tag of Black.
    tags[(side === 0) === (game.kind === "chess") ? "White" : "Black"] = player.name;
  });
  game.tags = Object.entries({ ...Object.fromEntries(game.tags), ...tags });
  view.isFlipped = engine === 0 && game.kind === "chess";
  enlist(game);
  listGames();
  setMode("play");
}

function bindSetup() {
  byId("new-kind").onchange = byId("new-rules").onchange = async () => {
    setup.given = null;
    showStart(await chosenStart());
  };
  byId("panel-setup").onsubmit = (event) => {
    event.preventDefault();
    beginGame();
  };
}
