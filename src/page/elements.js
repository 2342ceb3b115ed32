// Makes and finds the elements of a page.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * Text goes in only as text nodes, so nothing from a game's file is ever read as markup.
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => HTMLElement} */
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => SVGElement} */
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @param {Attributes} attributes
 * @param {() => void} action
 * @param {(Node | string)[]} children
 */
function button(attributes, action, ...children) {
  return Object.assign(html("button", attributes, ...children), { onclick: action });
}

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/**
 * A button that is truly disabled would lose the focus.
 * @type {(id: string, isOff: boolean) => void}
 */
const setDisabled = (id, isOff) => byId(id).setAttribute("aria-disabled", String(isOff));
/** @param {string} id */
const isDisabled = (id) => byId(id).getAttribute("aria-disabled") === "true";
/** @param {string} kind */
const embedded = (kind) => [...document.querySelectorAll(`script.${kind}`)].map((node) => JSON.parse(node.textContent));

/** @param {(Node | string)[][]} rows the first of which has the headings */
const tableRows = (rows) => rows.map((row, index) => html("tr", {}, ...row.map((cell) => html(index ? "td" : "th", {}, cell))));
