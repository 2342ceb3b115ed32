// Shows a game, and keeps the game and the move in the address.

const view = {
  /** @type {Game[]} */
  games: [],
  /** @type {Overview} */
  overview: { players: [], skipped: [] },
  game: /** @type {Game} */ ({}),
  place: growTree([{ board: "" }]),
  isFlipped: false,
};

/** What the board of `ambidex web` adds. */
const extension = {
  /** After each change of the place. */
  follow() {},
  /** @type {() => Decoration} */
  decorate: () => ({}),
  /** @type {(side: number) => string | undefined} */
  clockOf: () => undefined,
  /** Whether the review must not be seen. */
  isBlind: () => false,
  /** @type {() => Record<string, string>} */
  address: () => ({}),
  /** @type {(game: Game, place: Place, address?: URLSearchParams) => void} */
  open: (game, place) => showGame(game, place),
};

/** @type {WeakMap<Game, Place>} */
const trees = new WeakMap();
const chooser = /** @type {HTMLSelectElement} */ (byId("games"));

/** @param {Game} game */
function rootOf(game) {
  const root = trees.get(game) ?? growTree(game.plies);
  trees.set(game, root);
  return root;
}

/** @param {Step} step */
const valueOf = (step) => (step.value === "#0" ? ((step.chances ?? 0) > 50 ? "1–0" : "0–1") : (step.value ?? ""));
/** @param {Place} place */
const betterThan = (place) => (place.step.mark ? place.parent?.children.find((other) => other.step.isBetter) : undefined);

function listGames() {
  chooser.replaceChildren(...view.games.map((game) => html("option", {}, labelOf(game))));
  chooser.hidden = view.games.length < 2;
  chooser.selectedIndex = view.games.indexOf(view.game);
  showOverview(view.games, view.overview, (game) => {
    openGame(game);
    byId("overview").removeAttribute("open");
  });
}

/**
 * As a new entry of the browser's history.
 * @type {(game: Game, place?: Place) => void}
 */
function openGame(game, place = rootOf(game)) {
  history.pushState(null, "", location.href);
  extension.open(game, place);
}

/** @type {(game: Game, place: Place) => void} */
function showGame(game, place) {
  view.game = game;
  chooser.selectedIndex = view.games.indexOf(game);
  document.body.className = game.kind;
  document.title = byId("title").textContent = titleOf(game);
  const variant = [game.isChess960 && "Chess960", game.rules === "classroom" && "classroom rules"];
  byId("occasion").textContent = [resultOf(game.result), ...variant, game.occasion, game.opening].filter(Boolean).join(" · ");
  byId("limit").textContent = game.limit ? `Reviewed by Ambidex at ${game.limit} for each position, and at more where two disagreed.` : "";
  const isBlind = extension.isBlind();
  const hadFocus = byId("moves").contains(document.activeElement);
  listMoves(rootOf(game), (step) => (isBlind ? "" : valueOf(step)), goTo);
  if (hadFocus) moveButtons.get(place)?.focus({ preventScroll: true });
  goTo(place);
}

/** @param {Place} place */
function goTo(place) {
  view.place = place;
  redraw();
  showPlayers();
  showVerdict();
  showCourse();
  showCurrentMove(place);
  setDisabled("previous-mark", !markBeside(-1));
  setDisabled("next-mark", !markBeside(1));
  const address = new URLSearchParams({ game: view.game.id, move: pathOf(place), ...extension.address() });
  try {
    history.replaceState(null, "", `#${address}`);
  } catch {
    // Some browsers refuse more than a few changes a second. The next one will do.
  }
  extension.follow();
}

function redraw() {
  const { place } = view;
  const better = extension.isBlind() ? undefined : betterThan(place);
  const { tiles, arrows = [], targets } = extension.decorate();
  const advice = better && !arrows.length ? [{ squares: better.step.squares ?? "", kind: "", board: place.parent?.step.board }] : arrows;
  /** @type {Decoration["tiles"]} */
  const imagined = turnOff(place) ? { moved: [], imagined: squaresIn(place.step.squares) } : {};
  drawBoard(byId("board"), place.step, view.isFlipped, { tiles: { ...imagined, ...tiles }, arrows: advice, targets });
}

function showPlayers() {
  const line = lineTo(view.place);
  /** @type {(player: Player, side: number) => HTMLElement} */
  const card = ({ name, rating, figures }, side) => {
    const stones = view.place.step.board.split("xo"[side]).length - 1;
    const clock = extension.clockOf(side) ?? line.findLast(({ step }) => step.move && isSecond(step) === Boolean(side))?.step.clock;
    const parts = [html("p", { class: "name" }, name, html("span", { class: "faint" }, rating ? ` ${rating}` : ""))];
    if (view.game.kind === "ataxx") parts.push(html("p", {}, html("b", {}, String(stones)), stones === 1 ? " stone" : " stones"));
    if (clock) parts.push(html("p", { class: "clock" }, html("b", {}, clock.replace(/^0+:0?(?=\d+:)/, ""))));
    if (figures && !extension.isBlind()) {
      parts.push(html("p", {}, html("b", {}, rounded(figures.accuracy, "%")), ` accuracy, average loss ${rounded(figures.average_loss)}`));
      const counts = MARKS.map(([one, many]) =>
        html("span", { class: `count ${figures[many] ? one : ""}` }, `${figures[many]} ${figures[many] === 1 ? one : many}`),
      );
      parts.push(html("p", {}, counts[0], ", ", counts[1], ", ", counts[2]));
    }
    return html("div", { class: "card" }, ...parts);
  };
  byId("players").replaceChildren(...view.game.players.map(card));
}

function showVerdict() {
  const { step } = view.place;
  const branch = turnOff(view.place);
  const verdict = step.mark ? ` is ${step.mark === "inaccuracy" ? "an" : "a"} ${step.mark}` : "";
  const instead = branch?.parent?.children[0].step;
  const context = instead ? `, in ${branch.step.isBetter ? "the better line than" : "a variation on"} ${numberedMoveOf(instead, true)}` : "";
  const name = step.move ? `${numberedMoveOf(step, true)}${verdict}${context}` : "Start";
  const kind = branch?.step.isBetter ? "better" : (step.mark ?? "");
  const parts = [html("p", { class: "headline" }, html("span", { class: kind }, name), html("span", {}, valueOf(step)))];
  if (step.reason) parts.push(html("p", {}, `${step.reason[0].toUpperCase()}${step.reason.slice(1)}.`));
  if (step.comment) parts.push(html("p", {}, step.comment));
  if (!step.move && view.place.children.length) parts.push(html("p", { class: "faint" }, "Step with ← and →, or pick a move."));
  byId("verdict-text").replaceChildren(...parts);

  const first = branch?.step.isBetter ? branch : betterThan(view.place);
  const buttons = (first ? lineFrom(first) : []).map((place) =>
    button(place === view.place ? { "aria-current": "step" } : {}, () => goTo(place), numberedMoveOf(place.step, place === first)),
  );
  const hadFocus = byId("verdict").contains(document.activeElement);
  byId("better").replaceChildren(...(first ? ["Better: ", ...buttons] : []));
  byId("back").hidden = !branch;
  if (hadFocus) (buttons.find((node) => node.hasAttribute("aria-current")) ?? moveButtons.get(view.place))?.focus({ preventScroll: true });
}

function showCourse() {
  const main = lineFrom(rootOf(view.game));
  const { players, limit } = view.game;
  byId("course").hidden = byId("previous-mark").hidden = byId("next-mark").hidden = !limit || extension.isBlind();
  if (byId("course").hidden) return;
  drawGraph(byId("graph"), main.map((place) => place.step), main.indexOf(turnOff(view.place)?.parent ?? view.place));
  const share = Math.round(view.place.step.chances ?? NaN);
  byId("chances").textContent = `Winning chances${Number.isNaN(share) ? "" : `: ${players[0].side} ${share}%, ${players[1].side} ${100 - share}%`}`;
}

/** @param {number} direction */
function markBeside(direction) {
  const main = lineFrom(rootOf(view.game));
  const ply = main.indexOf(turnOff(view.place)?.parent?.children[0] ?? view.place);
  return direction > 0 ? main.slice(ply + 1).find(({ step }) => step.mark) : main.slice(0, ply).findLast(({ step }) => step.mark);
}

/** Shows what the address names, or else the first game. */
function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const game = view.games.find(({ id }) => id === address.get("game")) ?? view.games[0] ?? view.game;
  extension.open(game, placeAt(rootOf(game), address.get("move") ?? "0"), address);
}

function startViewer() {
  bindControls({
    ...steppingActions(() => view.place, goTo),
    "previous-mark": () => goTo(markBeside(-1) ?? view.place),
    "next-mark": () => goTo(markBeside(1) ?? view.place),
    back: () => goTo(turnOff(view.place)?.parent?.children[0] ?? view.place),
    flip: () => {
      view.isFlipped = !view.isFlipped;
      goTo(view.place);
    },
  });
  /** @param {MouseEvent} event */
  const pickOnGraph = (event) => {
    const main = lineFrom(rootOf(view.game));
    const ply = plyAtPointer(byId("graph"), main.map((place) => place.step), event);
    goTo(main[Math.max(0, Math.min(ply, main.length - 1))]);
  };
  // A finger that moves is scrolling.
  byId("graph").onclick = pickOnGraph;
  byId("graph").onpointermove = (event) => event.pointerType === "mouse" && event.buttons === 1 && pickOnGraph(event);
  chooser.onchange = () => openGame(view.games[chooser.selectedIndex]);
  // The browser would put the picker back as it was, whatever the board shows.
  chooser.setAttribute("autocomplete", "off");
  window.onresize = showCourse;
  window.onpopstate = followAddress;
  listGames();
  followAddress();
}

/** For a page that holds its games. */
function showEmbeddedGames() {
  view.games = embedded("game");
  view.overview = embedded("overview")[0];
  byId("overview").toggleAttribute("open", !location.hash && (view.games.length > 1 || view.overview.skipped.length > 0));
  startViewer();
}

if (embedded("overview").length) showEmbeddedGames();
