// The list of games: sorted, filtered, and drawn a part at a time.

import { fill, find, html } from "./dom.js";
import { gameLink } from "./route.js";
/** @import { Listing } from "./types" */

const ROWS_AT_ONCE = 50;

/**
 * @typedef {object} Column
 * @property {string} name
 * @property {string} kind Its classes.
 * @property {(game: Listing) => string | number | null} value
 * @property {number} [decimals]
 */

/** @type {(side: "white" | "black", name: string) => Column[]} */
const sideColumns = (side, name) => [
  { name, kind: `who ${side}`, value: (game) => game[side].name },
  { name: "Accuracy", kind: `figure percent eval ${side}`, value: (game) => game[side].accuracy, decimals: 1 },
  { name: "Blunders", kind: `figure wide eval`, value: (game) => game[side].blunders },
];

/** @type {Column[]} */
const COLUMNS = [
  { name: "#", kind: "figure wide", value: (game) => game.index },
  { name: "Date", kind: "date", value: (game) => game.date },
  ...sideColumns("white", "White"),
  ...sideColumns("black", "Black"),
  { name: "Result", kind: "outcome", value: (game) => game.result },
  { name: "Moves", kind: "figure wide", value: (game) => game.moves },
  { name: "Speed", kind: "wide", value: (game) => game.speed },
  { name: "Opening", kind: "opening", value: (game) => game.error ?? game.opening },
];

const collator = new Intl.Collator();

/** @param {Listing} game */
function listRow(game) {
  const cells = COLUMNS.map(({ kind, value, decimals }) => {
    const content = value(game);
    const text = typeof content === "number" ? content.toFixed(decimals) : content;
    const linked = kind.startsWith("who") && game.moves !== null;
    return html("td", { class: kind }, linked ? html("a", { href: gameLink(game.index) }, text) : text);
  });
  if (game.moves === null) return html("tr", { class: "failed" }, ...cells);
  const click = (/** @type {Event} */ { target }) =>
    target instanceof HTMLAnchorElement || location.assign(gameLink(game.index));
  return html("tr", { click, class: game.error ? "failed" : "" }, ...cells);
}

export class GameList {
  column = COLUMNS[0];
  direction = 1;
  shown = ROWS_AT_ONCE;
  filter = /** @type {HTMLInputElement} */ (find("#filter"));

  /** @param {Listing[]} games */
  constructor(games) {
    this.games = games;
    this.heads = COLUMNS.map((column) =>
      html("th", { class: column.kind }, html("button", { click: () => this.sort(column) }, column.name)),
    );
    fill(find("#list thead"), html("tr", {}, ...this.heads));
    this.filter.oninput = () => this.render(ROWS_AT_ONCE);
    find("#more").onclick = () => this.render(this.shown * 4);
    this.render(ROWS_AT_ONCE);
  }

  /** @param {Column} column */
  sort(column) {
    this.direction = column === this.column ? -this.direction : 1;
    this.column = column;
    this.render(this.shown);
  }

  /** @type {(first: Listing, second: Listing) => number} Games without the value come last either way. */
  compare = (first, second) => {
    const [a, b] = [first, second].map(this.column.value);
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return this.direction * (typeof a === "string" ? collator.compare(a, String(b)) : a - Number(b));
  };

  /** @param {number} shown */
  render(shown) {
    this.shown = shown;
    const words = this.filter.value.toLowerCase().split(/\s+/);
    const matches = (/** @type {Listing} */ game) => {
      const values = COLUMNS.map(({ value }) => value(game)).filter((value) => typeof value === "string");
      const text = `${values.join(" ")} ${game.error ? "not reviewed" : ""}`.toLowerCase();
      return words.every((word) => text.includes(word));
    };
    const games = this.games.filter(matches).sort(this.compare);
    const failed = games.filter((game) => game.error).length;
    fill(find("#list tbody"), ...games.slice(0, shown).map(listRow));
    fill(find("#count"), String(games.length), failed > 0 && `, ${failed} not reviewed`);
    find("#more").hidden = games.length <= shown;
    const order = this.direction > 0 ? "ascending" : "descending";
    this.heads.forEach((head, at) => (head.ariaSort = COLUMNS[at] === this.column ? order : null));
  }
}
