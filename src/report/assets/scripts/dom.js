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

/** @type {(name: string) => HTMLElement} A name written from right to left must not turn the words beside it round. */
export const bdi = (name) => html("bdi", {}, name);

/** @type {(name: string) => string} The same where there is no markup. */
export const isolated = (name) =>
  /[\u0590-\u08ff\u202a-\u202e\ufb1d-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name;

/** @type {(sentence: string) => Child[]} One of ours, in which commands stand between backticks. */
export const withCode = (sentence) =>
  sentence.split(/`([^`]+)`/).map((part, at) => (at % 2 ? html("code", {}, part) : part));

/** @param {ParentNode} root Does that for the sentences of a template. */
export function markCode(root) {
  for (const sentence of findAll(".prose", root)) fill(sentence, ...withCode(sentence.textContent ?? ""));
}

/**
 * Draws part of the page anew. If that removes the control that had the focus, it goes to the one with the same
 * `data-key`, or else to the first that `heirs` select.
 * @param {HTMLElement} root
 * @param {() => void} draw
 * @param {string[]} heirs
 * @param {boolean} moves The focus goes there in any case, because all around it has changed.
 */
export function keepingFocus(root, draw, heirs, moves = false) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const hadFocus = root.contains(focused);
  draw();
  const isLost = hadFocus && !(focused === document.activeElement && focused.checkVisibility());
  if (!isLost && !moves) return;
  const selectors = [`[data-key="${focused.dataset.key}"]`, ...heirs];
  const heir = selectors.flatMap((selector) => findAll(selector, root)).find((it) => it.checkVisibility());
  (heir ?? root).focus({ preventScroll: true });
}
