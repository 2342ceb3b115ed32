// A game against the engine or a friend. It goes on at the end of its main line, whichever move is being looked at.

/** A reply that came sooner would hide the move before it. */
const SHORTEST_THOUGHT = 300;

const play = {
  /** @type {Game | null} */
  game: null,
  /**
   * That of the end of the main line, once it is known.
   * @type {Position | null}
   */
  position: null,
  /** Counts the turns, so that what was asked in an earlier one is dropped. */
  turn: 0,
  /** When the mover's time was last counted. */
  since: 0,
  ticker: 0,
  hint: "",
};

const lastPlace = () => endOf(rootOf(view.game));
const sitting = () => /** @type {NonNullable<Game["sitting"]>} */ (view.game.sitting);
const isGoingOn = () => view.game.result === "*";
const isPersonsTurn = () => isGoingOn() && play.position !== null && play.position.mover !== sitting().engine;

/** @type {Mode} */
const playMode = {
  tab: "play",
  hides: ["verdict"],
  enter() {
    play.game = view.game;
    // That stops its clock in any other tab.
    save(play.game);
    play.ticker = setInterval(tick, 100);
    view.place = lastPlace();
    void startTurn();
  },
  leave() {
    clearInterval(play.ticker);
    if (play.game) save(play.game);
    Object.assign(play, { game: null, position: null, turn: play.turn + 1 });
  },
  canMove: () => isPersonsTurn() && view.place === lastPlace(),
  move: extendGame,
  decorate: () => ({ arrows: play.hint && view.place === lastPlace() ? [{ squares: play.hint, kind: "" }] : [] }),
};

/** @param {number} millis */
function clockText(millis) {
  const seconds = Math.max(0, millis) / 1000;
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const rest = seconds < 10 ? (Math.floor(10 * seconds) / 10).toFixed(1).padStart(4, "0") : String(Math.floor(seconds % 60)).padStart(2, "0");
  return `${hours}:${String(minutes).padStart(2, "0")}:${rest}`;
}

/** Counts the mover's time. The clocks start with the first move, and stand while the game is not on the board. */
function tick() {
  const [now, { control, times }, { position }] = [performance.now(), sitting(), play];
  const elapsed = now - play.since;
  play.since = now;
  if (!control || !position || !isGoingOn() || !lastPlace().parent) return;
  times[position.mover] = Math.max(0, times[position.mover] - elapsed);
  showPlayers();
  if (times[position.mover] > 0) return;
  const reason = `${view.game.players[position.mover].side} has run out of time`;
  if (position.canWin[1 - position.mover]) endGame(["0-1", "1-0"][position.mover], reason);
  else endGame("1/2-1/2", `${reason}, but cannot be mated`);
}

async function startTurn() {
  const turn = ++play.turn;
  const game = settingOf(view.game, lastPlace());
  Object.assign(play, { position: null, hint: "" });
  const position = await ask("position", { game });
  if (turn !== play.turn) return;
  Object.assign(play, { position, since: performance.now() });
  if (isGoingOn() && position.outcome) return endGame(position.outcome.result, position.outcome.reason);
  showStatus();
  const mustPass = position.moves[0]?.to === null;
  if (!isGoingOn() || (isPersonsTurn() && !mustPass)) return;

  const { level, control, times } = sitting();
  const limit = control ? { clock: [Math.floor(times[position.mover]), control[1]] } : { millis: 1000 };
  const pause = new Promise((resolve) => setTimeout(resolve, control ? 0 : SHORTEST_THOUGHT));
  const move = mustPass ? "0000" : (await ask("search", { game, level, ...limit })).move;
  const [{ step }] = await Promise.all([ask("position", { game, play: move }), pause]);
  if (turn === play.turn && step) extendGame(step);
}

/** @param {Step} step */
function extendGame(step) {
  const [last, { control, times }, mover] = [lastPlace(), sitting(), Number(isSecond(step))];
  tick();
  if (!isGoingOn()) return;
  if (control) {
    times[mover] += control[1];
    Object.assign(step, { clock: clockText(times[mover]), times: [...times], notes: [`[%clk ${clockText(times[mover])}]`] });
  }
  const place = addChild(last, step);
  forgetReview();
  void startTurn();
  save(view.game);
  showGame(view.game, view.place === last ? place : view.place);
}

/** It would no longer be that of this game. */
function forgetReview() {
  view.game.limit = undefined;
  for (const player of view.game.players) player.figures = undefined;
}

/** @type {(result: string, reason?: string) => void} */
function setResult(result, reason) {
  [view.game.result, sitting().reason] = [result, reason];
  void ask("stop", {});
  save(view.game);
  listGames();
}

/** @type {(result: string, reason: string) => void} */
function endGame(result, reason) {
  play.turn++;
  setResult(result, reason);
  showGame(view.game, view.place);
  showStatus();
}

/** @param {string} [news] */
function showStatus(news = "", isOffered = false) {
  const { result, players } = view.game;
  const mover = players[play.position?.mover ?? 0].side;
  const winner = players[["1-0", "0-1"].indexOf(result)]?.side;
  const turn = isPersonsTurn() ? `${mover} to move${play.position?.check ? ", in check" : ""}.` : "The engine is thinking…";
  byId("status").textContent = isGoingOn() ? `${news} ${turn}` : `${winner ? `${winner} wins` : "Draw"}: ${sitting().reason}.`;
  for (const id of ["hint", "offer", "resign"]) byId(id).hidden = !isGoingOn();
  for (const id of ["hint", "offer"]) setDisabled(id, !isPersonsTurn());
  setDisabled("undo", isGoingOn() && !lastChoice());
  byId("accept").hidden = !isOffered;
  byId("to-review").hidden = isGoingOn();
}

/** The last move that a person chose. */
const lastChoice = () =>
  lineFrom(rootOf(view.game)).findLast(({ step }) => step.move && step.squares !== "0000" && Number(isSecond(step)) !== sitting().engine);

function undo() {
  // A resignation or a draw by agreement is taken back on its own.
  const isDeclared = !isGoingOn() && !play.position?.outcome && !sitting().times.includes(0);
  const before = isDeclared ? undefined : lastChoice()?.parent;
  if (before) before.children = [];
  const { control } = sitting();
  if (control && !isDeclared) sitting().times = [...(lastPlace().step.times ?? [control[0], control[0]])];
  forgetReview();
  setResult("*");
  void startTurn();
  showGame(view.game, lastPlace());
}

function bindPlay() {
  /** @param {number} millis */
  const ponder = async (millis) => {
    const { turn } = play;
    const findings = await ask("search", { game: settingOf(view.game, lastPlace()), millis });
    return turn === play.turn ? findings : null;
  };
  const agree = () => endGame("1/2-1/2", "by agreement");
  bindButtons({
    undo,
    new: () => prepareGame(),
    "to-review": () => setMode("review"),
    accept: agree,
    async hint() {
      const findings = await ponder(500);
      if (!findings) return;
      play.hint = findings.move;
      showStatus(`Try ${moveOf(findings.lines[0].steps[0])}.`);
      goTo(lastPlace());
    },
    async offer() {
      if (sitting().engine === null) return showStatus("A draw is offered.", true);
      const findings = await ponder(400);
      if (findings?.acceptsDraw) agree();
      else if (findings) showStatus("The engine plays on.");
    },
    resign() {
      const { engine } = sitting();
      const loser = engine === null ? (play.position?.mover ?? 0) : 1 - engine;
      endGame(["0-1", "1-0"][loser], `${view.game.players[loser].side} resigns`);
    },
  });
  // No move can be made any more, so no flag may fall.
  window.addEventListener("linklost", () => playMode.leave?.());
  window.addEventListener("pagehide", () => play.game && save(play.game));
}
