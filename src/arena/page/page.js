// The page of a match.

/** @type {Match} */
const match = embedded("match")[0];
/** @type {Game[]} */
const games = embedded("game").sort((one, other) => one.number - other.number);
const chooser = /** @type {HTMLSelectElement} */ (byId("games"));
const NO_GAME = [{ board: "8/8/8/8/8/8/8/8" }];
const view = { place: growTree(NO_GAME), isFlipped: false };

/** @param {Game} game */
const titleOf = (game) => `${game.number}. ${game.players.map((player) => match.names[player]).join(" – ")} ${resultOf(game.result)}`;

function showStandings() {
  const isDuel = match.names.length === 2;
  document.body.className = match.kind;
  document.title = byId("title").textContent = isDuel ? match.names.join(" vs ") : `A tournament of ${match.names.length} engines`;
  const progress = match.sprt ? `SPRT ${match.sprt.result} after ${match.played} games` : `${match.played} of ${match.scheduled} games`;
  byId("occasion").textContent = progress + (games.length < match.played ? `, of which this page holds ${games.length}` : "");
  byId("summary").append(...[...(isDuel ? [match.headline] : ["Ratings, fitted to all games"]), ...match.remarks].map((line) => html("p", {}, line)));
  byId("standings").append(...tableRows(match.table));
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
    showGame(game);
    goTo(endOf(view.place));
    byId("viewer").scrollIntoView({ block: "nearest" });
  };
  const faulty = games.filter((game) => game.isFault);
  byId("fault-list").append(...faulty.map((game) => button({}, () => showEnd(game), `Game ${game.number}: ${game.reason}`)));
  if (!faulty.length) byId("fault-list").append("No engine had one.");
}

/** @param {Game} game */
function showGame(game) {
  const root = growTree(game.plies.length ? game.plies : NO_GAME);
  chooser.selectedIndex = games.indexOf(game);
  byId("ending").textContent = `${resultOf(game.result)}: ${game.reason}`;
  listMoves(root, (step) => step.comment ?? "", goTo);
  goTo(root);
}

/** @param {Place} place */
function goTo(place) {
  view.place = place;
  drawBoard(byId("board"), place.step, view.isFlipped, {});
  showCurrentMove(place);
}

showStandings();
showFaults();
drawCharts();
window.onresize = drawCharts;
byId("viewer").hidden = !games.length;
if (games.length) {
  bindControls({
    ...steppingActions(() => view.place, goTo),
    flip: () => {
      view.isFlipped = !view.isFlipped;
      goTo(view.place);
    },
  });
  chooser.append(...games.map((game) => html("option", {}, titleOf(game))));
  chooser.onchange = () => showGame(games[chooser.selectedIndex]);
  showGame(games[0]);
}
