// What every page has: the links, the chosen player, the progress of reviews, and word when the server has gone.

import { assign, fill, find, findAll, html, isolated } from "#report/dom.js";
import { Store } from "#report/store.js";
import { START } from "#report/tree.js";
import { Gone, address, call, complain } from "./api.js";
/** @import { Imported, Players, Standing, Status } from "./types" */

/** Milliseconds between two looks at the server. */
const POLL = 1000;

/**
 * @typedef {object} State
 * @property {Status} [status]
 * @property {Players} [players]
 * @property {string} [player] Whose advice and cards are meant.
 * @property {number} first How many games were done when the present batch began.
 */

export const frame = new Store(/** @type {State} */ ({ first: 0 }));
const { page } = document.body.dataset;
const chooser = /** @type {HTMLSelectElement} */ (find("#player"));

/** @type {(name: string) => string} */
export const playerName = (name) => (name === "?" ? "Unnamed" : name);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} player Each tab has its own, so that a coach can have two side by side. */
export function choose(player) {
  sessionStorage.setItem("player", player);
  frame.set({ player });
}

/** @param {string} name Whether it is the chosen player's, unless that is only the first of equals. */
export function isChosen(name) {
  const { player = "", players } = frame.state;
  const [first, second] = players?.known ?? [];
  const isGuess = !sessionStorage.getItem("player") && !players?.named.length && first?.games === second?.games;
  return !isGuess && player.toLowerCase().split("=").includes(name.toLowerCase());
}

/** @param {string} fen Opens a board on that position. */
export async function setUp(fen) {
  /** @type {Imported} */
  const { first } = await call("import/position", { json: fen });
  location.assign(`game-${first}.html`);
}

/** @param {(state: State) => void} view Called at the first answer, and when the library or the player changes. */
export function onChange(view) {
  frame.watch((state, before) => {
    const isSame = state.status?.revision === before.status?.revision && state.player === before.player;
    if (state.status && !isSame) view(state);
  });
}

/** Looks at the server now. */
export async function look() {
  /** @type {Status} */
  const status = await call("status");
  const before = frame.state;
  // A board writes with every move, and shows no players.
  const isCurrent = page === "game" || status.revision === before.status?.revision;
  /** @type {Players} */
  const players = (isCurrent && before.players) || (await call("players"));
  const player = sessionStorage.getItem("player") ?? players.named[0] ?? players.known[0]?.name;
  const first = before.status && !before.status.waiting ? before.status.done : before.first;
  frame.set({ status, players, player, first });
  const told = sessionStorage.getItem("notices");
  for (const notice of status.notices) if (!JSON.parse(told ?? "[]").includes(notice)) complain(notice);
  sessionStorage.setItem("notices", JSON.stringify(status.notices));
}

async function poll() {
  const error = await look().catch((error) => error);
  find("#gone").hidden = !(error instanceof Gone);
  if (error && !(error instanceof Gone)) complain(error);
}

/** @type {(state: State, before: Partial<State>) => void} */
function draw({ status, players, player, first }, before) {
  if (!status || !players) return;
  const [done, { waiting, is_importing }] = [status.done - first, status];
  find("#progress").hidden = !waiting && !is_importing;
  assign(find("#progress progress"), { value: done, max: done + waiting || 1 });
  fill(find("#progress span"), waiting ? `${done} of ${done + waiting} reviewed` : "Reading games…");
  if (players === before.players && player === before.player) return;
  const games = new Map(players.known.map(({ name, games }) => [name.toLowerCase(), ` (${games})`]));
  const names = new Map([...players.named, ...players.known.map(({ name }) => name), player ?? ""].map(keyed));
  const options = [...names].flatMap(([key, name]) =>
    name ? html("option", { value: name }, isolated(playerName(name)), games.get(key)) : [],
  );
  // A list that is open would close.
  if (document.activeElement !== chooser || player !== before.player) fill(chooser, ...options).value = player ?? "";
  find(".whose").hidden = !player || page === "game";
  assign(find("[data-to=advice]"), { href: address("advice.html", { player }) });
  assign(find("[data-to=openings]"), { href: `${address("advice.html", { player })}#view=openings` });
  assign(find("[data-to=train]"), { href: address("train.html", { player }) });
}

/** @type {(name: string) => [string, string]} */
const keyed = (name) => [name.toLowerCase(), name];

/** @type {(state: State, before: Partial<State>) => void} The trainer's own page says it in full. */
function countDue({ player }, before) {
  if (!player || player === before.player || page === "train") return;
  const show = (/** @type {Standing} */ { deck }) => (fill(find("#due"), String(deck.due)).hidden = !deck.due);
  call("cards", { query: { player } }).then(show, complain);
}

export function startFrame() {
  const named = new URLSearchParams(location.search).get("player");
  if (named) choose(named);
  // The openings are a view of the page of advice.
  const isOpenings = () => location.hash.includes("view=openings");
  const markPage = () => {
    const current = isOpenings() ? "openings" : page;
    for (const link of findAll("[data-to]")) link.ariaCurrent = link.dataset.to === current ? "page" : null;
  };
  markPage();
  addEventListener("hashchange", markPage);
  find("#new-board").onclick = () => setUp(START).catch(complain);
  chooser.onchange = () => {
    choose(chooser.value);
    if (page !== "library")
      location.assign(address(`${page}.html`, { player: chooser.value }) + (isOpenings() ? "#view=openings" : ""));
  };
  frame.watch(draw);
  frame.watch(countDue);
  addEventListener("doubt", poll);
  const again = () => poll().then(() => setTimeout(again, POLL));
  return again();
}
