// The trainer's front page: what is due, which cards are wanted, and how the errors have gone over time.

import { bdi, fill, find, html, keepingFocus, svg } from "#report/dom.js";
import { currentFields, encode } from "#report/route.js";
import { address, call, complain } from "./api.js";
import { Drill } from "./drill.js";
import { DrillView } from "./drill-view.js";
import { counted, frame, onChange, playerName } from "./frame.js";
import { inWords, span } from "./words.js";
/** @import { Child } from "#report/dom.js" */
/** @import { DeckSummary, Standing, Trend } from "./types" */

/** @typedef {Record<string, string>} Choice The fields of the address that select cards. */

const FACETS = /** @type {const} */ (["cause", "phase", "opening", "colour"]);
const CHANGES = { rarer: "↓ Rarer", commoner: "↑ More often", unclear: "No clear change" };

/** @type {(choice: Choice, changes: Record<string, string | undefined>) => string} */
const link = (choice, changes) => `#${encode({ ...choice, ...changes })}`;

/** @type {(choice: Choice, deck: DeckSummary) => Child[]} */
function filters(choice, deck) {
  const menus = FACETS.map((facet) => {
    const known = deck[facet].some(({ value }) => value === choice[facet]);
    const values = [...deck[facet], ...(choice[facet] && !known ? [{ value: choice[facet], cards: 0, due: 0 }] : [])];
    const options = values.map(({ value, cards, due }) =>
      html("option", { value }, `${inWords(value)} (${cards}${due ? `, ${due} due` : ""})`),
    );
    const menu = /** @type {HTMLSelectElement} */ (
      html(
        "select",
        { "data-key": facet, "aria-label": inWords(facet) },
        html("option", { value: "" }, `Any ${facet}`),
        ...options,
      )
    );
    menu.value = choice[facet] ?? "";
    menu.onchange = () => location.replace(link(choice, { [facet]: menu.value }));
    return menu;
  });
  /** @type {(text: string, without: Record<string, undefined>) => HTMLElement} */
  const chip = (text, without) => html("a", { class: "button chip", href: link(choice, without) }, `× ${text}`);
  const chips = [
    choice.lead && chip(choice.advice ?? choice.lead, { lead: undefined, advice: undefined }),
    choice.game && chip("Only one game", { game: undefined }),
  ];
  return [...menus, ...chips];
}

/** @type {(player: string, choice: Choice, cards: number) => Child} A study on Lichess holds only so many chapters. */
function exports(player, choice, cards) {
  const size = Number(find("#deck").dataset.study);
  const file = (/** @type {number | undefined} */ study, /** @type {string} */ text) =>
    html(
      "a",
      { href: address("cards.pgn", { player, ...choice, study }), download: `cards${study ? `-${study}` : ""}.pgn` },
      text,
    );
  const studies = Array.from({ length: Math.ceil(cards / size) }, (_, at) =>
    file(at + 1, `${at * size + 1}–${Math.min(cards, (at + 1) * size)}`),
  );
  if (studies.length < 2)
    return cards > 0 && html("p", { class: "faint" }, file(undefined, "Export as PGN"), " for a Lichess study");
  const summary = html("summary", {}, `Export as PGN, ${size} cards for each Lichess study`);
  return html(
    "details",
    { class: "faint studies" },
    summary,
    html("p", {}, file(undefined, "All in one file"), ...studies),
  );
}

/** @type {(choice: Choice, trend: Trend) => HTMLElement} */
function trendRow(choice, { cause, errors, older, newer, runs, change }) {
  const most = Math.max(...runs.map((rate) => rate ?? 0), 0.1);
  const bars = runs.map((rate, at) => {
    const height = Math.max(1, (20 * (rate ?? 0)) / most);
    return svg("rect", { class: 2 * at < runs.length ? "older" : "", x: 10 * at, y: 20 - height, width: 8, height });
  });
  const name = cause ? html("a", { href: link({}, { cause }) }, inWords(cause)) : "All errors";
  return html(
    "tr",
    { class: cause && cause === choice.cause ? "chosen" : "" },
    html("th", { scope: "row" }, name),
    html("td", { class: "wide" }, String(errors)),
    html(
      "td",
      { class: "wide" },
      svg(
        "svg",
        { viewBox: `0 0 ${10 * runs.length} 20`, preserveAspectRatio: "none", "aria-hidden": "true" },
        ...bars,
      ),
    ),
    ...[older, newer].map((rate) => html("td", {}, rate?.toFixed(1) ?? "–")),
    html("td", { class: change }, CHANGES[change]),
  );
}

/** @type {(player: string | undefined, choice: Choice, standing: Standing) => Child[]} */
function deckView(player, choice, { deck, games, trends }) {
  if (!player || !games) {
    const why = "Once a player’s games are reviewed, each error with a clear answer becomes a card here.";
    const add = html("a", { class: "button primary", href: "./" }, "Add games");
    return [html("section", { class: "card blank" }, html("h1", {}, "No cards yet"), html("p", {}, why), add)];
  }
  const { due, new: fresh, later, wait } = deck;
  const figure = (/** @type {string} */ kind, /** @type {number} */ count, /** @type {string} */ text) =>
    html("div", { class: kind }, html("b", {}, String(count)), text);
  const [drill, start] = due + fresh ? ["due", "Start training"] : ["all", "Practise ahead"];
  const heads = ["", "Errors", "Over time", "Older", "Newer", ""].map((name, at) =>
    html(name ? "th" : "td", { class: at === 1 || at === 2 ? "wide" : "" }, name),
  );
  return [
    html(
      "h1",
      {},
      bdi(playerName(player)),
      html("small", { class: "faint" }, ` errors from ${counted(games, "game")}`),
    ),
    html(
      "section",
      { class: "card standing" },
      html(
        "div",
        { class: "counts" },
        figure("due", due, "due now"),
        figure("new", fresh, "new"),
        figure("later", later, "for later"),
        due + fresh + later > 0 &&
          html("a", { class: "button primary", "data-key": "start", href: link(choice, { drill }) }, start),
      ),
      wait !== null && html("p", { class: "faint" }, `The next of those falls due in ${span(wait)}.`),
      html("div", { class: "filters" }, ...filters(choice, deck)),
      due + fresh + later === 0 && html("p", {}, "No error with a clear answer is among these."),
      exports(player, choice, due + fresh + later),
    ),
    trends.length > 0 &&
      html(
        "section",
        { class: "card trends" },
        html("h2", {}, "Are they getting rarer?"),
        html(
          "p",
          { class: "faint" },
          "Errors per 100 moves, in the older half of the games and in the newer. A change is named only where chance does not explain it.",
        ),
        html("table", {}, html("tr", {}, ...heads), ...trends.map((trend) => trendRow(choice, trend))),
      ),
  ];
}

/** @param {Promise<unknown>} ready The frame knows the player then. */
export async function startDeck(ready) {
  await ready;
  const [root, drill] = [find("#deck"), new Drill()];
  const view = new DrillView(find("#drill"), drill);
  let shown = "";
  const load = async () => {
    const [{ drill: mode, ...choice }, { player }, asked] = [currentFields(), frame.state, location.href];
    if (mode) return;
    /** @type {Standing} */
    const standing = await call("cards", { query: { player, ...choice } });
    // Drawing it again would close a menu.
    const now = JSON.stringify([asked, player, standing]);
    const isChoosing = root.querySelector("select:focus") && JSON.parse(shown)[0] === asked;
    if (location.href !== asked || now === shown || isChoosing) return;
    shown = now;
    keepingFocus(root, () => fill(root, ...deckView(player, choice, standing)), []);
  };
  const route = () => {
    const { drill: mode, ...choice } = currentFields();
    [root.hidden, view.root.hidden] = [Boolean(mode), !mode];
    if (mode) drill.start({ player: frame.state.player, ...choice }, mode === "all");
    else drill.stop();
    load().catch(complain);
  };
  document.title = "Train · kibitzer";
  addEventListener("hashchange", route);
  onChange(() => load().catch(complain));
  // Cards fall due while nothing is written.
  setInterval(() => load().catch(complain), 30_000);
  route();
}
