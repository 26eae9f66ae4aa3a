// The list of games: searched, opened, downloaded and removed.

import { assign, bdi, fill, find, html, keepingFocus } from "#report/dom.js";
import { currentFields, replaceFields } from "#report/route.js";
import { Store } from "#report/store.js";
import { startAdding } from "./adding.js";
import { address, call, complain } from "./api.js";
import { choose, counted, isChosen, look, onChange, playerName } from "./frame.js";
/** @import { GameRow, Shelf, SideRow } from "./types" */

const PAGE = 50;

/** @typedef {{ query: string, shelf?: Shelf }} State The games, and the words that found them. */

/** @type {(ids: number[], what: string) => Promise<void>} */
async function remove(ids, what) {
  if (!confirm(`Remove ${what}, with the lines that you tried? The trainer’s progress stays.`)) return;
  await call("games", { method: "DELETE", json: ids }).then(look).catch(complain);
}

/** @type {(colour: string, side: SideRow) => HTMLElement} */
function sideView(colour, { name, accuracy, blunders }) {
  const pick = { class: "pick", title: "Choose this player", tabindex: -1, click: () => choose(name) };
  return html(
    "span",
    { class: `side ${isChosen(name) ? "chosen" : ""}` },
    html("button", pick, html("i", { class: `disc ${colour}` })),
    bdi(playerName(name)),
    blunders ? html("small", { class: "blunder", title: counted(blunders, "blunder") }, `${blunders}??`) : null,
    accuracy !== null && html("span", { class: "accuracy-figure", title: "Accuracy" }, `${accuracy.toFixed(0)}%`),
  );
}

/** @type {(game: GameRow, hasFailed: boolean) => HTMLElement} */
function rowView({ id, white, black, result, date, speed, opening, moves, is_reviewed }, hasFailed) {
  const title = moves ? `${playerName(white.name)} – ${playerName(black.name)}` : "Analysis board";
  const state = hasFailed ? "The engine failed; open it to try again" : !is_reviewed && "Waiting for its review";
  const cross = { class: "cross", "data-key": `remove-${id}`, title: "Remove", "aria-label": `Remove ${title}` };
  return html(
    "li",
    { class: is_reviewed ? "" : "waiting" },
    html("a", { href: `game-${id}.html`, "data-key": id, "aria-label": title }),
    html("span", { class: "sides" }, ...(moves ? [sideView("white", white), sideView("black", black)] : [title])),
    html("b", { class: "outcome" }, moves > 0 && result.replaceAll("1/2", "½").replace("-", "–")),
    html(
      "span",
      { class: "about" },
      html("span", {}, state || opening),
      html("span", { class: "faint" }, [date, speed, moves && counted(moves, "move")].filter(Boolean).join(" · ")),
    ),
    html("button", { ...cross, click: () => remove([id], title) }, "×"),
  );
}

/** @param {State} state */
function draw({ query, shelf }) {
  if (!shelf) return;
  const { ids, rows, failed } = shelf;
  const [root, all] = [find("#library"), query ? `these ${counted(ids.length, "game")}` : "all games"];
  root.hidden = false;
  root.classList.toggle("empty", !query && !ids.length);
  fill(find("#count"), ids.length.toLocaleString("en"));
  const views = rows.map((row) => rowView(row, failed.includes(row.id)));
  const nothing = !views.length && html("li", { class: "faint" }, "No game matches.");
  keepingFocus(root, () => fill(find("#rows"), ...views, nothing), ["#rows a", "#search"]);
  find("#more").hidden = rows.length === ids.length;
  fill(assign(find("#download"), { href: address("games.pgn", { q: query }) }), `Download ${all}, annotated`);
  fill(find("#remove"), `Remove ${all}`).onclick = () => remove(ids, counted(ids.length, "game"));
  find("#download").hidden = find("#remove").hidden = !ids.length;
}

export function startLibrary() {
  const store = new Store(/** @type {State} */ ({ query: "" }));
  const search = /** @type {HTMLInputElement} */ (find("#search"));
  let [rows, asking] = [PAGE, new AbortController()];
  const load = () => {
    asking.abort();
    asking = new AbortController();
    const query = search.value.trim();
    const found = call("games", { query: { q: query, rows }, signal: asking.signal });
    found.then((shelf) => store.set({ query, shelf }), complain);
  };
  search.value = currentFields().q ?? "";
  search.oninput = () => {
    rows = PAGE;
    replaceFields({ q: search.value });
    load();
  };
  find("#more").onclick = () => {
    rows += 4 * PAGE;
    load();
  };
  document.title = "Games · kibitzer";
  store.watch(draw);
  onChange(load);
  startAdding();
}
