// Draws figures against the number of games.

const MARGINS = { left: 44, right: 14, top: 8, bottom: 22 };

/** @param {number} index */
const colourOf = (index) => `hsl(${(200 + 137.5 * index) % 360} 60% 50%)`;

/** @type {(low: number, high: number, leastStep: number) => number[]} */
function ticks(low, high, leastStep) {
  const power = 10 ** Math.floor(Math.log10((high - low) / 6));
  const step = Math.max(leastStep, [1, 2, 5, 10].map((factor) => factor * power).find((size) => (high - low) / size <= 6) ?? 1);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => Number(((first + index) * step).toPrecision(6)));
}

/**
 * @param {Element} node
 * @param {number[]} games
 * @param {Estimate[][]} curves each with one estimate for each number of games
 * @param {number[]} guides levels to mark
 */
function drawChart(node, games, curves, guides) {
  const { width, height } = node.getBoundingClientRect();
  // The first games swing too widely to set the scale.
  const settled = curves.flatMap((curve) => curve.slice(Math.floor(curve.length / 8)));
  const levels = [...guides, ...settled.flatMap(([value, margin]) => (value === null ? [] : [value - (margin ?? 0), value + (margin ?? 0)]))];
  const room = Math.max(0.5, (Math.max(...levels) - Math.min(...levels)) / 20);
  const [low, high, last] = [Math.min(...levels) - room, Math.max(...levels) + room, Math.max(1, ...games)];
  /** @param {number} count */
  const x = (count) => MARGINS.left + ((width - MARGINS.left - MARGINS.right) * count) / last;
  /** @param {number} value */
  const y = (value) => MARGINS.top + ((height - MARGINS.top - MARGINS.bottom) * (high - Math.max(low, Math.min(high, value)))) / (high - low);
  /** @type {(level: number, kind: string) => SVGElement} */
  const rule = (level, kind) => svg("path", { d: `M${x(0)} ${y(level)}H${x(last)}`, class: kind });

  /** @type {(curve: Estimate[], index: number) => SVGElement[]} */
  const draw = (curve, index) => {
    /** @param {number} side 0 for the value, and ±1 for an edge of its interval */
    const trace = (side) =>
      curve.flatMap(([value, margin], at) => (value === null || (side && margin === null) ? [] : [`${x(games[at])},${y(value + side * (margin ?? 0))}`]));
    return [
      svg("polygon", { points: [...trace(1), ...trace(-1).reverse()].join(" "), fill: colourOf(index), class: "band" }),
      // A point alone shows only if it stands twice.
      svg("polyline", { points: [...trace(0), ...trace(0).slice(-1)].join(" "), stroke: colourOf(index), class: "curve" }),
    ];
  };
  node.replaceChildren(
    ...ticks(low, high, 0).flatMap((level) => [
      rule(level, "grid"),
      svg("text", { x: x(0) - 6, y: y(level) + 4, "text-anchor": "end" }, String(level)),
    ]),
    ...ticks(0, last, 1).map((count) => svg("text", { x: x(count), y: height - 6, "text-anchor": "middle" }, String(count))),
    ...guides.map((level) => rule(level, "guide")),
    ...curves.flatMap(draw),
  );
}
