// Making and finding elements. Strings always become text, never markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | ((event: Event) => void)>} Attributes Functions become listeners. */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 */
export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * Replaces the children, leaving out those that are empty.
 * @template {Element} T
 * @param {T} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  fill(assign(document.createElement(tag), attributes), ...children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(assign(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);

/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
export const find = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
export const findAll = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @type {(verdict: import("./types").Verdict) => HTMLElement} */
export const badge = ({ label, mark }) => html("span", { class: `badge eval ${label}`, "aria-hidden": "true" }, mark);
