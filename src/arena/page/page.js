// The page of a match.

/** @param {string} kind */
const dataOf = (kind) => [...document.querySelectorAll(`script.${kind}`)].map((node) => JSON.parse(node.textContent));
/** @type {Match} */
const match = dataOf("match")[0];
/** @type {Game[]} */
const games = dataOf("game").sort((one, other) => one.number - other.number);
const chooser = /** @type {HTMLSelectElement} */ (byId("games"));
const view = { game: games[0], ply: 0, isFlipped: false };

/** @param {Game} game */
const titleOf = (game) => `${game.number}. ${game.players.map((player) => match.names[player]).join(" – ")} ${resultOf(game.result)}`;

function showStandings() {
  const isDuel = match.names.length === 2;
  document.body.className = match.kind;
  document.title = byId("title").textContent = isDuel ? match.names.join(" vs ") : `A tournament of ${match.names.length} engines`;
  const progress = match.sprt ? `SPRT ${match.sprt.result} after ${match.played} games` : `${match.played} of ${match.scheduled} games`;
  byId("occasion").textContent = progress + (games.length < match.played ? `, of which this page holds ${games.length}` : "");
  byId("summary").append(...[...(isDuel ? [match.headline] : ["Ratings, fitted to all games"]), ...match.remarks].map((line) => html("p", {}, line)));
  byId("standings").append(...match.table.map((row, index) => html("tr", {}, ...row.map((cell) => html(index ? "td" : "th", {}, cell)))));
  byId("elo-title").textContent = `${isDuel ? `Elo of ${match.names[0]}` : "Ratings"} over the games, with 95 % intervals`;
  if (!isDuel) byId("legend").append(...match.names.map((name, index) => html("span", {}, html("b", { style: `color: ${colourOf(index)}` }, "● "), name)));
  byId("test").hidden = !match.sprt;
}

function drawCharts() {
  const counts = match.points.map((point) => point.games);
  drawChart(byId("elo"), counts, match.points[0].elo.map((_, index) => match.points.map((point) => point.elo[index])), [0]);
  if (match.sprt) drawChart(byId("llr"), counts, [match.points.map((point) => [point.llr, null])], match.sprt.bounds);
}

function showFaults() {
  /** @param {Game} game */
  const showEnd = (game) => {
    showGame(game, Infinity);
    byId("viewer").scrollIntoView({ block: "nearest" });
  };
  const faulty = games.filter((game) => game.isFault);
  byId("fault-list").append(...faulty.map((game) => button({}, () => showEnd(game), `Game ${game.number}: ${game.reason}`)));
  if (!faulty.length) byId("fault-list").append("No engine had one.");
}

/** @type {(game: Game, ply: number) => void} */
function showGame(game, ply) {
  view.game = game;
  chooser.selectedIndex = games.indexOf(game);
  byId("ending").textContent = `${resultOf(game.result)}: ${game.reason}`;
  listMoves(game.plies, (step) => step.comment ?? "", goTo);
  goTo(ply);
}

/** @param {number} ply */
function goTo(ply) {
  const { plies } = view.game;
  view.ply = Math.max(0, Math.min(ply, plies.length - 1));
  if (plies.length) drawBoard(byId("board"), plies[view.ply], view.isFlipped, false);
  else byId("board").replaceChildren();
  showCurrentMove(view.ply);
  for (const id of ["first", "previous"]) setDisabled(id, view.ply === 0);
  for (const id of ["next", "last"]) setDisabled(id, view.ply >= plies.length - 1);
}

showStandings();
showFaults();
drawCharts();
window.onresize = drawCharts;
byId("viewer").hidden = !games.length;
if (games.length) {
  bindControls({
    first: () => goTo(0),
    previous: () => goTo(view.ply - 1),
    next: () => goTo(view.ply + 1),
    last: () => goTo(Infinity),
    flip: () => {
      view.isFlipped = !view.isFlipped;
      goTo(view.ply);
    },
  });
  chooser.append(...games.map((game) => html("option", {}, titleOf(game))));
  chooser.onchange = () => showGame(games[chooser.selectedIndex], 0);
  showGame(games[0], 0);
}
