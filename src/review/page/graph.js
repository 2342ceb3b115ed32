// Draws the first player's winning chances over a game.

// Keeps the dots at the edges whole.
const GRAPH_MARGIN = 5;

/**
 * @param {Element} node
 * @param {Step[]} plies
 * @param {number} current
 */
function drawGraph(node, plies, current) {
  const { width, height } = node.getBoundingClientRect();
  /** @param {number} ply */
  const x = (ply) => GRAPH_MARGIN + ((width - 2 * GRAPH_MARGIN) * ply) / Math.max(1, plies.length - 1);
  /** @param {Step} step */
  const y = (step) => GRAPH_MARGIN + (height - 2 * GRAPH_MARGIN) * (1 - (step.chances ?? 50) / 100);
  const curve = plies.map((step, ply) => `L${x(ply)} ${y(step)}`).join("");
  /** @type {(step: Step, ply: number) => SVGElement[]} */
  const dot = (step, ply) => (step.mark ? [svg("circle", { cx: x(ply), cy: y(step), r: 4.5, class: step.mark })] : []);
  node.replaceChildren(
    svg("path", { d: `M0 ${height}V${y(plies[0])}${curve}H${width}V${height}z`, class: "area" }),
    svg("path", { d: `M0 ${height / 2}H${width}`, class: "even" }),
    svg("path", { d: `M${x(current)} 0V${height}`, class: "cursor" }),
    ...plies.flatMap(dot),
  );
}

/**
 * @param {Element} node
 * @param {Step[]} plies
 * @param {MouseEvent} event
 */
function plyAtPointer(node, plies, event) {
  const { left, width } = node.getBoundingClientRect();
  return Math.round(((event.clientX - left - GRAPH_MARGIN) / (width - 2 * GRAPH_MARGIN)) * (plies.length - 1));
}
