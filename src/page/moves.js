// The list of a game's moves, and the buttons and keys that step through it.

/** @param {Step} step */
const isSecond = (step) => step.number?.endsWith("...") ?? false;
/** @param {Step} step */
const moveOf = (step) => `${step.move === "0000" ? "pass" : step.move}${step.sign ?? ""}`;
/** @type {(step: Step, isFirst: boolean) => string} */
const numberedMoveOf = (step, isFirst) => (isFirst || !isSecond(step) ? `${step.number}\u00a0${moveOf(step)}` : moveOf(step));
/** @param {string} result */
const resultOf = (result) => (result === "*" ? "" : result.replaceAll("1/2", "½").replace("-", "–"));

/** @type {Map<Place, HTMLElement>} */
const moveButtons = new Map();

/**
 * @param {Place} root
 * @param {(step: Step) => string} noteOf
 * @param {(place: Place) => void} pick
 */
function listMoves(root, noteOf, pick) {
  /** @type {(place: Place, kind: string, ...children: (Node | string)[]) => HTMLElement} */
  const cell = (place, kind, ...children) => {
    const node = button({ class: `${place.step.mark ?? ""} ${kind}` }, () => pick(place), ...children);
    moveButtons.set(place, node);
    return node;
  };
  /** @type {(first: Place) => HTMLElement} */
  const variation = (first) => {
    const parts = lineFrom(first).flatMap((place) => [
      cell(place, "", numberedMoveOf(place.step, place === first)),
      ...alternativesTo(place).map(variation),
    ]);
    return html("div", { class: `variation ${first.step.isBetter ? "better" : ""}` }, ...parts);
  };
  const rows = document.createDocumentFragment();
  let needsNumber = true;
  moveButtons.clear();
  for (const place of lineFrom(root).slice(1)) {
    const { step } = place;
    if (needsNumber || !isSecond(step)) rows.append(html("span", { class: "number faint" }, `${parseInt(step.number ?? "")}.`));
    rows.append(cell(place, isSecond(step) ? "second" : "", moveOf(step), html("small", {}, noteOf(step))));
    rows.append(...alternativesTo(place).map(variation));
    needsNumber = alternativesTo(place).length > 0;
  }
  byId("moves").replaceChildren(rows);
}

/**
 * Scrolls the list alone: scrolling the page would take the board out of sight.
 * @param {Place} place
 */
function showCurrentMove(place) {
  const [list, cell] = [byId("moves"), moveButtons.get(place)];
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  cell?.setAttribute("aria-current", "step");
  const top = cell?.offsetTop ?? 0;
  const isInSight = top >= list.scrollTop && top + (cell?.offsetHeight ?? 0) <= list.scrollTop + list.clientHeight;
  if (!isInSight) list.scrollTop = top - list.clientHeight / 2;
  for (const id of ["first", "previous"]) setDisabled(id, !place.parent);
  for (const id of ["next", "last"]) setDisabled(id, !place.children.length);
}

/** @type {Record<string, string>} */
const KEYS = {
  home: "first",
  arrowleft: "previous",
  arrowright: "next",
  end: "last",
  n: "previous-mark",
  m: "next-mark",
  f: "flip",
  escape: "back",
};

/** @param {Record<string, () => void>} actions by the ids of their buttons */
function bindControls(actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = () => isDisabled(id) || action();
  document.onkeydown = (event) => {
    const id = KEYS[event.key.toLowerCase()];
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
    if (!(id in actions) || isTyping || event.altKey || event.ctrlKey || event.metaKey || !byId(id).offsetParent) return;
    event.preventDefault();
    byId(id).click();
  };
}

/**
 * The actions of the four buttons that every page has.
 * @param {() => Place} current
 * @param {(place: Place) => void} go
 */
const steppingActions = (current, go) => ({
  first: () => go(lineTo(current())[0]),
  previous: () => go(current().parent ?? current()),
  next: () => go(current().children[0] ?? current()),
  last: () => go(endOf(current())),
});
