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
