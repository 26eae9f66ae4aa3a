// The list under the overview: the games that the reader asks for, or the positions behind a figure.

import { cardView } from "./cards.js";
import { bdi, fill, find, html, withCode } from "./dom.js";
import { gameLink } from "./route.js";
import { unpack } from "./unpack.js";
/** @import { Color } from "@lichess-org/chessground/types" */
/** @import { Card, Listing } from "./types" */

/** @typedef {{ game: Listing, sides: Color[] }} Match */

/**
 * @typedef {object} Column
 * @property {string} key Its name in an address.
 * @property {string} name
 * @property {string} kind Its classes.
 * @property {(game: Listing) => string | number | null} value
 * @property {number} [decimals]
 */

const AT_ONCE = { games: 50, positions: 24 };

/** @type {(side: Color, name: string) => Column[]} */
const sideColumns = (side, name) => [
  { key: side, name, kind: `who ${side}`, value: (game) => game[side].name },
  {
    key: `${side}-accuracy`,
    name: "Accuracy",
    kind: `figure percent eval ${side}`,
    value: (game) => game[side].accuracy,
    decimals: 1,
  },
  { key: `${side}-blunders`, name: "Blunders", kind: "figure wide eval", value: (game) => game[side].blunders },
];

/** @type {Column[]} */
const COLUMNS = [
  { key: "number", name: "#", kind: "figure index", value: (game) => game.index },
  { key: "date", name: "Date", kind: "date", value: (game) => game.date },
  ...sideColumns("white", "White"),
  ...sideColumns("black", "Black"),
  { key: "result", name: "Result", kind: "outcome", value: (game) => game.result },
  { key: "moves", name: "Moves", kind: "figure wide", value: (game) => game.moves },
  { key: "speed", name: "Speed", kind: "wide", value: (game) => game.speed },
  { key: "opening", name: "Opening", kind: "opening", value: (game) => game.error ?? game.opening },
];

const collator = new Intl.Collator();

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} sort A column's key, after a minus for the falling order. */
function order(sort) {
  const column = COLUMNS.find(({ key }) => key === sort.replace(/^-/, "")) ?? COLUMNS[0];
  return { column, direction: sort.startsWith("-") ? -1 : 1 };
}

/** @param {Listing} game One stop for the keyboard, on White's name. */
function listRow(game) {
  const link = { href: gameLink(game.index), "data-game": game.index };
  const cells = COLUMNS.map(({ key, kind, value, decimals }) => {
    const content = value(game);
    const text = typeof content === "number" ? content.toFixed(decimals) : (content ?? "");
    if (!kind.startsWith("who")) return html("td", { class: kind }, ...withCode(text));
    const stop = key === "white" ? { ...link, "data-place": `game-${game.index}` } : { ...link, tabindex: -1 };
    return html("td", { class: kind }, game.moves === null ? bdi(text) : html("a", stop, bdi(text)));
  });
  const row = html("tr", { class: game.error ? "failed" : "" }, ...cells);
  row.onclick = ({ target }) => {
    if (/** @type {Element} */ (target).closest("a")) return;
    find("a", row)?.focus({ preventScroll: true });
    find("a", row)?.click();
  };
  return row;
}

export class GameList {
  /** How many games or positions are drawn. */
  length = 0;
  /** Counts the drawings, so that a slow one cannot cover a later. */
  #drawing = 0;
  #sort = "";

  /** @param {(sort: string) => void} onSort */
  constructor(onSort) {
    this.heads = COLUMNS.map((column) => {
      const click = () => {
        const now = order(this.#sort);
        onSort(now.column === column && now.direction > 0 ? `-${column.key}` : column.key);
      };
      return html(
        "th",
        { class: column.kind },
        html("button", { click, "data-place": column.key + "-head" }, column.name),
      );
    });
    fill(find("#list thead"), html("tr", {}, ...this.heads));
  }

  /**
   * @param {Match[]} matches
   * @param {{ sort?: string, shown?: string, lead?: string }} view
   */
  async draw(matches, { sort = "", shown, lead = "" }) {
    const { column, direction } = order((this.#sort = sort));
    // Games without the value come last either way.
    matches.sort((first, second) => {
      const [a, b] = [first.game, second.game].map(column.value);
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return direction * (typeof a === "string" ? collator.compare(a, String(b)) : a - Number(b));
    });
    const sorted = direction > 0 ? "ascending" : "descending";
    this.heads.forEach((head, at) => (head.ariaSort = COLUMNS[at] === column ? sorted : null));

    const positionsIn = (/** @type {Match} */ { game, sides }) =>
      sides.reduce((sum, side) => sum + (lead ? game[side].leads[lead] : 0), 0);
    const positions = matches.reduce((sum, match) => sum + positionsIn(match), 0);
    this.length = Math.max(Number(shown) || 0, positions ? AT_ONCE.positions : AT_ONCE.games);
    const [drawing, page] = [++this.#drawing, matches.slice(0, this.length)];
    const cards = positions ? (await Promise.all(page.map((match) => cardsOf(match, lead)))).flat() : [];
    if (drawing !== this.#drawing) return;

    const failed = matches.filter(({ game }) => game.error).length;
    const within = positions > 0 && `${counted(positions, "position")} in `;
    fill(find("#count"), within, counted(matches.length, "game"), failed > 0 && `, ${failed} not reviewed`);
    fill(find("#positions"), ...cards.slice(0, this.length).map(placedCard));
    fill(find("#list tbody"), ...page.map(({ game }) => listRow(game)));
    find("#more").hidden = (positions || matches.length) <= this.length;
  }
}

/** @type {(match: Match, lead: string) => Promise<Card[]>} */
async function cardsOf({ game, sides }, lead) {
  const cards = /** @type {Card[]} */ (await unpack(game.cards));
  return cards.filter(({ side, leads }) => sides.includes(side) && leads.includes(lead)).sort((a, b) => a.ply - b.ply);
}

/** @param {Card} card */
function placedCard(card) {
  const view = cardView(card);
  find("h3 a", view).dataset.place = `game-${card.index}-${card.ply}`;
  return view;
}
