// Puts the modes of the board together.

/** @type {Record<string, Mode>} */
const MODES = { setup: setupMode, play: playMode, analyse: analyseMode, edit: editMode, review: reviewMode, retry: retryMode };
const HIDDEN_BY_SOME = [...new Set(Object.values(MODES).flatMap(({ hides }) => hides ?? []))];

const app = {
  modeName: "",
  /**
   * That of the place on the board, once it is known.
   * @type {Position | null}
   */
  position: null,
};

/** @type {() => Mode} */
const mode = () => MODES[app.modeName] ?? { tab: "" };

/** @param {Record<string, () => unknown>} actions by the ids of their buttons */
function bindButtons(actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = () => isDisabled(id) || action();
}

function leaveMode() {
  mode().leave?.();
  app.modeName = "";
  void ask("stop", {});
}

/** @type {(name: string, game?: Game) => void} */
function setMode(name, game) {
  history.pushState(null, "", location.href);
  leaveMode();
  if (game) Object.assign(view, { game, place: rootOf(game) });
  enterMode(name);
}

/** @param {string} wanted */
function enterMode(wanted) {
  const name = wanted === "play" && !view.game.sitting ? "analyse" : wanted;
  const isListed = view.games.some(({ id }) => id === view.game.id);
  if (!isListed && name !== "setup") view.games.push(view.game);
  app.modeName = name;
  for (const other of Object.keys(MODES)) byId(`panel-${other}`).hidden = other !== name;
  for (const id of HIDDEN_BY_SOME) byId(id).style.display = mode().hides?.includes(id) ? "none" : "";
  for (const tab of ["play", "analyse", "review"]) {
    if (tab === mode().tab) byId(`tab-${tab}`).setAttribute("aria-current", "page");
    else byId(`tab-${tab}`).removeAttribute("aria-current");
  }
  byId("bar").hidden = name !== "analyse";
  byId("board").classList.toggle("is-live", name !== "review");
  warn("");
  if (!isListed) listGames();
  mode().enter?.();
  showGame(view.game, view.place);
}

/** @param {string | null} name as the address has it */
const lastingMode = (name) => ({ play: "play", review: "review", retry: "review" })[name ?? ""] ?? "analyse";

async function followPlace() {
  const { game, place } = view;
  [app.position, hand.picked, hand.isDragging, byId("promotion").hidden] = [null, null, false, true];
  if (app.modeName !== "setup") keep(ADDRESS_KEY, location.hash);
  if (app.modeName === "analyse") showLines(null);
  if (app.modeName === "edit") return;
  const position = await ask("position", { game: settingOf(game, place) });
  if (place !== view.place) return;
  app.position = position;
  redraw();
  mode().update?.();
}

Object.assign(extension, {
  follow: followPlace,
  /** @type {(game: Game, place: Place, address?: URLSearchParams) => void} */
  open(game, place, address) {
    const name = address ? address.get("mode") : app.modeName === "setup" && game.sitting ? "play" : app.modeName;
    if (name === "review" && isReviewingMany()) return showGame(game, place);
    leaveMode();
    Object.assign(view, { game, place });
    if (name === "setup" && address) return void chosenStart().then((start) => openSetup(start));
    enterMode(lastingMode(name));
  },
  decorate() {
    const own = mode().decorate?.() ?? {};
    return { ...handDecoration(), ...own };
  },
  /** @param {number} side */
  clockOf: (side) => (app.modeName === "play" && sitting().control ? clockText(sitting().times[side]) : undefined),
  isBlind: () => ["play", "retry"].includes(app.modeName),
  address: () => ({ mode: app.modeName }),
});

/** @param {Game} game */
function openSetup(game) {
  Object.assign(view, { game, place: rootOf(game) });
  enterMode("setup");
  describeStart();
}

/**
 * The tab that saved a game last has it. This one would else write its stale copy over that.
 * @param {StorageEvent} event
 */
function followOtherTab({ key }) {
  const game = storedGame(key);
  if (!game) return;
  enlist(game);
  if (game.id === view.game.id) {
    play.game = null;
    setMode("analyse", game);
    warn("Another tab has gone on with this game.");
  }
  listGames();
}

async function startApp() {
  const file = await ask("read", { rules: "standard" });
  const fromFile = (file?.games ?? []).map((game, index) => Object.assign(game, { id: `file-${file?.checksum}-${file?.numbers[index]}` }));
  const stored = new Map(storedGames().map((game) => [game.id, game]));
  view.games = [...fromFile.map((game) => stored.get(game.id) ?? game), ...stored.values()].filter((game, index, all) => all.indexOf(game) === index);
  view.overview.skipped = file?.problems ?? [];
  const address = location.hash || (file ? "#mode=review" : localStorage[ADDRESS_KEY]);
  history.replaceState(null, "", address && view.games.length ? address : "#mode=setup");
  if (!view.games.length) view.game = await chosenStart();

  for (const bind of [bindInput, bindAnalysis, bindEditor, bindSetup, bindPlay, bindReview]) bind();
  bindButtons({
    "tab-play": () => (view.game.sitting ? setMode("play") : prepareGame()),
    "tab-analyse": () => setMode("analyse"),
    "tab-review": () => setMode("review"),
  });
  window.addEventListener("storage", followOtherTab);
  startViewer();
}

// Whatever the rules or the engine refuse ends up here.
window.addEventListener("unhandledrejection", (event) => {
  warn(event.reason?.message ?? String(event.reason));
  event.preventDefault();
});
void startApp();
