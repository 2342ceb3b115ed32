// The tables across games.

/** @type {[string, "inaccuracies" | "mistakes" | "blunders"][]} */
const MARKS = [["inaccuracy", "inaccuracies"], ["mistake", "mistakes"], ["blunder", "blunders"]];

/** @type {(figure: number | null | undefined, unit?: string) => string} */
const rounded = (figure, unit = "") => (typeof figure === "number" ? `${Math.round(figure)}${unit}` : "–");
/** @param {Game} game */
const titleOf = (game) => game.players.map((player) => player.name).join(" – ");

/**
 * @param {Game[]} games
 * @param {Overview} overview
 * @param {(game: Game) => void} pick
 */
function showOverview(games, { players, skipped }, pick) {
  /** @type {(game: Game, cell: (figures: Figures) => string) => string} */
  const both = (game, cell) => game.players.map(({ figures }) => (figures ? cell(figures) : "–")).join(" / ");
  const gameRows = games.map((game) => [
    button({}, () => pick(game), labelOf(game)),
    both(game, (figures) => rounded(figures.accuracy, "%")),
    both(game, (figures) => rounded(figures.average_loss)),
    ...MARKS.map(([, many]) => both(game, (figures) => String(figures[many]))),
    game.opening,
  ]);
  /** @param {Figures} figures */
  const cells = (figures) => [rounded(figures.accuracy, "%"), rounded(figures.average_loss), ...MARKS.map(([, many]) => String(figures[many]))];
  const playerRows = players.flatMap((player) => [
    [html("b", {}, `${player.name}, in ${player.games} ${player.games === 1 ? "game" : "games"}`), ...cells(player)],
    .../** @type {const} */ (["opening", "middlegame", "endgame"])
      .filter((phase) => player[phase].moves)
      .map((phase) => [phase, ...cells(player[phase])]),
  ]);
  const headings = ["accuracy", "average loss", ...MARKS.map(([, many]) => many)];
  byId("game-table").replaceChildren(...tableRows([["game", ...headings, "opening"], ...gameRows]));
  byId("totals").replaceChildren(...(players.length ? tableRows([["player", ...headings], ...playerRows]) : []));
  byId("skipped").replaceChildren(...skipped.map((cause) => html("li", {}, cause)));
  byId("overview").hidden = games.length < 2 && !skipped.length && !players.length;
}

/**
 * With its number, if it has one in a file.
 * @param {Game} game
 */
const labelOf = (game) => `${game.id.match(/^(?:file-\d+-)?(\d+)$/)?.[1].concat(". ") ?? ""}${titleOf(game)} ${resultOf(game.result)}`;
