// The one way to the rules and the engine. Only `connect`, in `carriers/`, knows what carries the messages.

/** In bytes, as `desk.rs` has it. */
const LARGEST_MESSAGE = 16 << 20;

/** @type {Map<number, {resolve: (answer: any) => void, reject: (error: Error) => void, hear?: (news: any) => void}>} */
const awaited = new Map();
let lastId = 0;
/** The request that the engine is wanted for. */
let currentJob = 0;
const send = connect(
  (text) => receive(JSON.parse(text)),
  (cause) => {
    awaited.forEach(({ reject }) => reject(new Error(cause)));
    awaited.clear();
    window.dispatchEvent(new Event("linklost"));
    warn(cause);
  },
);

/** @param {{id: number, progress?: unknown, answer?: unknown, error?: string}} message */
function receive({ id, progress, answer, error }) {
  const request = awaited.get(id);
  if (progress) return request?.hear?.(progress);
  awaited.delete(id);
  if (error) request?.reject(new Error(error));
  else request?.resolve(answer);
}

/**
 * A search or a review that another has ended is never answered.
 * @template {keyof Messages} K
 * @param {K} kind
 * @param {Messages[K]["fields"]} fields
 * @param {(news: Messages[K]["progress"]) => void} [hear]
 * @returns {Promise<Messages[K]["answer"]>}
 */
function ask(kind, fields, hear) {
  const id = ++lastId;
  const message = JSON.stringify({ id, ask: kind, ...fields });
  if (new Blob([message]).size > LARGEST_MESSAGE) return Promise.reject(new Error("that is more than the limit of 16 MB"));
  if (["search", "review", "stop"].includes(kind)) {
    awaited.delete(currentJob);
    currentJob = id;
  }
  return new Promise((resolve, reject) => {
    awaited.set(id, { resolve, reject, hear });
    send(message);
  });
}

/** @param {string} text */
function warn(text) {
  byId("alert").textContent = text && `${text[0].toUpperCase()}${text.slice(1).replace(/\.?$/, ".")}`;
}

/** @type {(game: Game, place: Place) => Setting} */
function settingOf({ kind, rules, isChess960, fen }, place) {
  return { kind, rules, isChess960, fen, moves: lineTo(place).flatMap(({ step }) => step.squares ?? []) };
}

/**
 * The reverse of `growTree`.
 * @type {(first: Place) => Step[]}
 */
function stepsFrom(first) {
  return lineFrom(first).map((place) => {
    const others = alternativesTo(place);
    return others.length ? { ...place.step, variations: others.map(stepsFrom) } : place.step;
  });
}

/** @type {(game: Game) => Game} */
const wholeOf = (game) => ({ ...game, plies: stepsFrom(rootOf(game)) });
