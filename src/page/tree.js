// A game with its variations, as a tree of places.

/** @type {(parent: Place, step: Step) => Place} */
function addChild(parent, step) {
  const place = { step, parent, children: [] };
  parent.children.push(place);
  return place;
}

/** @param {Step[]} plies the first of which is the start */
function growTree(plies) {
  /** @type {(parent: Place, line: Step[]) => void} */
  const addLine = (parent, line) => {
    for (const { variations, ...step } of line) {
      const place = addChild(parent, step);
      for (const variation of variations ?? []) addLine(parent, variation);
      parent = place;
    }
  };
  /** @type {Place} */
  const root = { step: plies[0], parent: null, children: [] };
  addLine(root, plies.slice(1));
  return root;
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

/** @type {(place: Place) => Place[]} */
const alternativesTo = (place) => (place.parent?.children[0] === place ? place.parent.children.slice(1) : []);

/** @param {Place} first */
function lineFrom(first) {
  const line = [];
  for (let place = first; place; place = place.children[0]) line.push(place);
  return line;
}

/** @param {Place} last */
function lineTo(last) {
  const line = [last];
  for (let place = last.parent; place; place = place.parent) line.push(place);
  return line.reverse();
}

/** @type {(place: Place) => Place} */
const endOf = (place) => lineFrom(place).at(-1) ?? place;

/**
 * The first place of the way here that is not on the main line.
 * @type {(place: Place) => Place | undefined}
 */
const turnOff = (place) => lineTo(place).find((other) => other.parent && other.parent.children[0] !== other);

/**
 * The number of plies, and then each ply at which a variation is taken, with its index: `14,9v1`.
 * @param {Place} place
 */
function pathOf(place) {
  const choices = lineTo(place).map((other) => other.parent?.children.indexOf(other) ?? 0);
  return [choices.length - 1, ...choices.flatMap((index, ply) => (index ? [`${ply}v${index}`] : []))].join(",");
}

/** @type {(root: Place, path: string) => Place} */
function placeAt(root, path) {
  const [plies, ...turns] = path.split(",");
  const choices = new Map(turns.map((turn) => /** @type {[number, number]} */ (turn.split("v").map(Number))));
  let place = root;
  for (let ply = 1; ply <= Number(plies) && place.children[choices.get(ply) ?? 0]; ply++) place = place.children[choices.get(ply) ?? 0];
  return place;
}
