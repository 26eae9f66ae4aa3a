// Asking the server. Every address is relative, and so carries the secret that the page was opened with.

import { fill, find, html, withCode } from "#report/dom.js";
import { encode } from "#report/route.js";
/** @import { Fields } from "#report/route.js" */

/**
 * @typedef {object} Options
 * @property {Fields} [query]
 * @property {unknown} [json]
 * @property {Blob} [body]
 * @property {string} [method] By default GET, or POST if anything is sent.
 * @property {AbortSignal} [signal] Stops the search too.
 * @property {boolean} [keepalive] The request outlives the page.
 */

/** The server does not answer, or another has taken its port. */
export class Gone extends Error {}

/** @type {(path: string, query?: Fields) => string} */
export const address = (path, query = {}) => [path, encode(query)].filter(Boolean).join("?");

/** @type {(path: string, options: Options) => Promise<Response>} */
async function send(path, { query, json, body, method, ...rest }) {
  const sent = json === undefined ? body : new Blob([JSON.stringify(json)], { type: "application/json" });
  const request = { method: method ?? (sent ? "POST" : "GET"), body: sent, ...rest };
  const response = await fetch(address(`api/${path}`, query), request).catch(broken);
  if (response.status === 403) throw new Gone();
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @type {(error: unknown) => never} */
function broken(error) {
  throw error instanceof TypeError ? new Gone() : error;
}

/** @type {(path: string, options?: Options) => Promise<any>} Fails with the server's own sentence. */
export const call = async (path, options = {}) => (await send(path, options)).json().catch(broken);

/** @type {(path: string, options: Options) => AsyncGenerator<any>} The latest line of JSON, whenever more have come. */
export async function* stream(path, options) {
  const reader = (await send(path, options)).body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let text = "", read; (read = await reader?.read().catch(broken))?.value;) {
    const lines = (text + read.value).split("\n");
    text = lines.pop() ?? "";
    if (lines.length) yield JSON.parse(lines[lines.length - 1]);
  }
}

/** @type {(error: unknown) => string} */
export function sentence(error) {
  const text = error instanceof Gone ? "the server has gone" : error instanceof Error ? error.message : String(error);
  // A file's name keeps its case.
  return text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
}

/** @param {unknown} error Is shown until it is dismissed, unless it is only a search that was called off. */
export function complain(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  if (error instanceof Gone) return void dispatchEvent(new Event("doubt"));
  const [toasts, text] = [find("#toasts"), sentence(error)];
  const close = html("button", { "aria-label": "Dismiss", click: () => toast.remove() }, "×");
  const toast = html("div", { class: "card" }, html("p", {}, ...withCode(text)), close);
  const others = [...toasts.children].filter((other) => other.textContent !== toast.textContent);
  fill(toasts, ...others.slice(-3), toast);
}
