// The way from the start of a game to a place in it.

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
