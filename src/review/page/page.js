// The page's state, its text and its controls.

const MARKS = [["inaccuracy", "inaccuracies"], ["mistake", "mistakes"], ["blunder", "blunders"]];
/** @type {Game[]} */
const games = [...document.querySelectorAll("script.game")].map((node) => JSON.parse(node.textContent));

// `detour` is the place in the better line of the move at `ply`, or -1 in the game itself.
const view = { game: games[0], ply: 0, detour: -1, isFlipped: false };

/** @param {Game} game */
const titleOf = (game) => `${game.players[0].name} – ${game.players[1].name}`;
/** @param {Ply} step */
const valueOf = (step) => (step.value === "#0" ? (step.chances > 50 ? "1–0" : "0–1") : step.value);

/** @param {Game} game */
function showGame(game) {
  view.game = game;
  document.body.className = game.kind;
  document.title = byId("title").textContent = titleOf(game);
  byId("occasion").textContent = [resultOf(game.result), game.occasion].filter(Boolean).join(" · ");
  byId("players").replaceChildren(...game.players.map(playerCard));
  listMoves(game.plies, valueOf, goTo);
  goTo(0);
}

/** @param {Player} player */
function playerCard({ name, accuracy, marks }) {
  /** @type {(names: string[], index: number) => HTMLElement} */
  const count = ([one, many], index) =>
    html("p", { class: `count ${marks[index] ? one : ""}` }, `${marks[index]} ${marks[index] === 1 ? one : many}`);
  const percent = html("b", { class: "accuracy" }, accuracy === null ? "–" : `${accuracy}%`);
  const heading = html("p", { class: "name", title: name }, name);
  return html("div", { class: "card" }, heading, html("p", {}, percent, " accuracy"), ...MARKS.map(count));
}

/** @param {number} ply */
function goTo(ply, detour = -1) {
  const { plies, players } = view.game;
  Object.assign(view, { ply: Math.max(0, Math.min(ply, plies.length - 1)), detour });
  const step = plies[view.ply];
  const better = step.better ?? [];
  drawBoard(byId("board"), detour < 0 ? step : better[detour], view.isFlipped, detour >= 0);
  drawGraph(byId("graph"), plies, view.ply);
  const share = Math.round(step.chances);
  byId("chances").textContent = `Winning chances: ${players[0].side} ${share}%, ${players[1].side} ${100 - share}%`;
  showVerdict(step);
  showCurrentMove(view.ply);
  for (const id of ["first", "previous"]) setDisabled(id, view.ply === 0);
  setDisabled("last", detour < 0 && view.ply === plies.length - 1);
  setDisabled("next", detour < 0 ? view.ply === plies.length - 1 : detour === better.length - 1);
  setDisabled("next-mark", nextMark() < 0);
}

/** @param {Ply} step */
function showVerdict(step) {
  const verdict = step.mark ? ` is ${step.mark === "inaccuracy" ? "an" : "a"} ${step.mark}` : "";
  const name = step.move ? `${step.number} ${moveOf(step)}${verdict}` : "Start";
  const headline = [html("span", { class: step.mark ?? "" }, name), html("span", {}, valueOf(step))];
  const parts = [html("p", { class: "headline" }, ...headline)];
  if (step.better) parts.push(html("p", { class: "line" }, "Better: ", ...step.better.map(detourButton)));
  if (step.comment) parts.push(html("p", {}, step.comment));
  if (!step.move) parts.push(html("p", { class: "faint" }, "Step with ← and →, or pick a move or a point of the graph."));
  byId("verdict").replaceChildren(...parts);
}

/**
 * @param {Step} step
 * @param {number} index
 */
function detourButton(step, index) {
  const text = index === 0 || !isSecond(step) ? `${step.number} ${moveOf(step)}` : moveOf(step);
  return button(index === view.detour ? { "aria-current": "step" } : {}, () => goTo(view.ply, index), text);
}

function nextMark() {
  return view.game.plies.findIndex((step, ply) => step.mark && ply > view.ply);
}

bindControls({
  first: () => goTo(0),
  previous: () => (view.detour < 0 ? goTo(view.ply - 1) : goTo(view.ply, view.detour - 1)),
  next: () => (view.detour < 0 ? goTo(view.ply + 1) : goTo(view.ply, view.detour + 1)),
  last: () => goTo(Infinity),
  "next-mark": () => goTo(nextMark()),
  flip: () => {
    view.isFlipped = !view.isFlipped;
    goTo(view.ply, view.detour);
  },
});
byId("graph").onpointerdown = byId("graph").onpointermove = (event) => {
  if (event.buttons === 1) goTo(plyAtPointer(byId("graph"), view.game.plies, event));
};
window.onresize = () => drawGraph(byId("graph"), view.game.plies, view.ply);

const chooser = /** @type {HTMLSelectElement} */ (byId("games"));
chooser.append(...games.map((game) => html("option", {}, `${game.number}. ${titleOf(game)} ${resultOf(game.result)}`)));
chooser.hidden = games.length === 1;
chooser.onchange = () => showGame(games[chooser.selectedIndex]);
showGame(games[0]);
