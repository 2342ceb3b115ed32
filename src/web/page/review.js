// Reviews with the engine behind them, and the retrying of one's own mistakes.

const retry = {
  /**
   * The marked moves that are still to come, the current one first.
   * @type {Place[]}
   */
  left: [],
  total: 0,
  isSolved: false,
};

const isReviewingMany = () => !byId("review-progress").hidden && Number(byId("review-progress").getAttribute("max")) > 1;

/** @type {Mode} */
const reviewMode = {
  tab: "review",
  hides: ["typing"],
  leave: () => void (byId("review-progress").hidden = true),
  enter() {
    if (!view.game.limit && rootOf(view.game).children.length) void reviewGames([view.game]);
  },
  update() {
    byId("review-all").hidden = view.games.length < 2;
    setDisabled("review-one", !rootOf(view.game).children.length);
    byId("review-one").textContent = view.game.limit ? "Review again" : "Review this game";
    view.game.players.forEach(({ side }, index) => {
      byId(`retry-${index}`).textContent = `Retry ${side}'s mistakes`;
      byId(`retry-${index}`).hidden = !marksOf(index).length;
    });
  },
  canMove: () => true,
  move(step) {
    setMode("analyse");
    branchOut(step);
  },
};

/** @param {number} side */
const marksOf = (side) => lineFrom(rootOf(view.game)).filter(({ step }) => step.mark && Number(isSecond(step)) === side);

/** @param {Game[]} games */
async function reviewGames(games) {
  const bar = /** @type {HTMLProgressElement} */ (byId("review-progress"));
  Object.assign(bar, { hidden: false, value: 0, max: games.length });
  const players = await ask("review", { games: games.map(wholeOf) }, ({ index, share, game }) => {
    bar.value = index + share;
    if (!game) return;
    const old = games[index];
    const times = lineFrom(rootOf(old)).map(({ step }) => step.times);
    game.plies.forEach((step, ply) => (step.times = times[ply]));
    enlist(Object.assign(game, { id: old.id, sitting: old.sitting }));
    save(game);
    if (view.game === old) showGame(game, placeAt(rootOf(game), pathOf(turnOff(view.place)?.parent ?? view.place)));
    listGames();
  });
  bar.hidden = true;
  if (games.length < 2) return;
  view.overview.players = players;
  listGames();
  byId("overview").setAttribute("open", "");
}

/** @type {Mode} */
const retryMode = {
  tab: "review",
  hides: ["verdict", "moves", "games", "first", "previous", "next", "last"],
  enter: poseTask,
  leave: () => void (view.place = retry.left[0] ?? rootOf(view.game)),
  canMove: () => !retry.isSolved && view.place === retry.left[0].parent,
  decorate: () => ({ arrows: view.place === retry.left[0].parent ? [{ squares: retry.left[0].step.squares ?? "", kind: "threat" }] : [] }),
  async move(step) {
    const [mistake] = retry.left;
    const { fen } = /** @type {Position} */ (app.position);
    goTo({ step, parent: view.place, children: [] });
    byId("task").textContent = `Looking at ${moveOf(step)}…`;
    let tried = step.squares === mistake.step.squares ? mistake.step : step;
    if (tried === step && step.squares !== betterThan(mistake)?.step.squares) {
      const trial = { ...view.game, fen, tags: [], result: "*", plies: [{ board: "" }, step] };
      await ask("review", { games: [trial] }, ({ game }) => (tried = game?.plies[1] ?? tried));
    }
    if (mode() !== retryMode || mistake !== retry.left[0]) return;
    if (!tried.mark) return solve(`Yes: ${moveOf(step)} is good.`);
    goTo(mistake.parent ?? mistake);
    byId("task").textContent = `${moveOf(step)} is ${tried.mark === "inaccuracy" ? "an" : "a"} ${tried.mark}. Try again.`;
  },
};

function poseTask() {
  const [mistake] = retry.left;
  retry.isSolved = false;
  byId("task").textContent =
    `${retry.total - retry.left.length + 1} of ${retry.total}: ${numberedMoveOf(mistake.step, true)} was played here. Find a better move.`;
  byId("retry-next").hidden = retry.left.length < 2;
  byId("reveal").hidden = false;
  goTo(mistake.parent ?? mistake);
}

/** @param {string} text */
function solve(text) {
  retry.isSolved = byId("reveal").hidden = true;
  byId("task").textContent = `${text} As for ${moveOf(retry.left[0].step)}, ${retry.left[0].step.reason}.`;
}

function bindReview() {
  /** @param {number} side */
  const begin = (side) => {
    Object.assign(retry, { left: marksOf(side), total: marksOf(side).length });
    view.isFlipped = side === 1 && view.game.kind === "chess";
    setMode("retry");
  };
  bindButtons({
    "review-one": () => reviewGames([view.game]),
    "review-all": () => reviewGames(view.games.filter((game) => rootOf(game).children.length)),
    "retry-0": () => begin(0),
    "retry-1": () => begin(1),
    "retry-end": () => setMode("review"),
    "retry-next"() {
      retry.left.shift();
      poseTask();
    },
    reveal() {
      const better = betterThan(retry.left[0]) ?? retry.left[0];
      void ask("stop", {});
      goTo(better);
      solve(`${moveOf(better.step)} is better.`);
    },
  });
}
