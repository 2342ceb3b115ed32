// The list of a game's moves, and the buttons and keys that step through it.

/** @param {Step} step */
const isSecond = (step) => step.number?.endsWith("...");
/** @param {Step} step */
const moveOf = (step) => `${step.move === "0000" ? "pass" : step.move}${step.sign ?? ""}`;
/** @param {string} result */
const resultOf = (result) => (result === "*" ? "" : result.replaceAll("1/2", "½").replace("-", "–"));

/**
 * @template {Step} S
 * @param {S[]} plies the first of which is the start
 * @param {(step: S) => string} noteOf
 * @param {(ply: number) => void} pick
 */
function listMoves(plies, noteOf, pick) {
  byId("moves").replaceChildren();
  for (const [ply, step] of [...plies.entries()].slice(1)) {
    const attributes = { id: `ply-${ply}`, class: `${step.mark ?? ""} ${isSecond(step) ? "second" : ""}` };
    if (!isSecond(step) || ply === 1) byId("moves").append(html("span", { class: "faint" }, `${parseInt(step.number ?? "")}.`));
    byId("moves").append(button(attributes, () => pick(ply), moveOf(step), html("small", {}, noteOf(step))));
  }
}

/**
 * Scrolls the list alone: on a narrow screen, scrolling the page would take the board out of sight.
 * @param {number} ply
 */
function showCurrentMove(ply) {
  const [list, cell] = [byId("moves"), byId(`ply-${ply}`)];
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  cell?.setAttribute("aria-current", "step");
  const top = cell?.offsetTop ?? 0;
  const isInSight = top >= list.scrollTop && top + 2 * (cell?.offsetHeight ?? 0) <= list.scrollTop + list.clientHeight;
  if (!isInSight) list.scrollTop = top - list.clientHeight / 2;
}

/** @type {Record<string, string>} */
const KEYS = { home: "first", arrowleft: "previous", arrowright: "next", end: "last", m: "next-mark", f: "flip" };

/** @param {Record<string, () => void>} actions by the ids of their buttons */
function bindControls(actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
  document.onkeydown = (event) => {
    const id = KEYS[event.key.toLowerCase()];
    if (!(id in actions) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    byId(id).click();
  };
}
