// Shows what the address asks for: the overview, the openings, the bulletin, or one game, which is unpacked only then.

import { typesetBulletin } from "./bulletin.js";
import { assign, fill, find, findAll, html, isolated } from "./dom.js";
import { GameView, placeOf } from "./game.js";
import { OpeningsView } from "./openings.js";
import { Overview } from "./overview.js";
import { currentFields, encode, homeLink, layout, replaceFields } from "./route.js";
import { recall, remember } from "./storage.js";
import { unpack } from "./unpack.js";
/** @import { Game } from "./types" */

const entries = findAll("[data-listing]");
const onlyEntry = entries.length === 1 && entries[0].textContent ? entries[0] : null;
const evalSwitch = /** @type {HTMLInputElement} */ (find("#evals"));

/** @type {{ entry: HTMLElement, view: GameView } | undefined} */
let opened;
/** @type {Overview | undefined} Made when it is first shown. */
let overview;
/** @type {OpeningsView | undefined} While it is shown. */
let openings;

const listings = () => entries.map((entry) => JSON.parse(entry.dataset.listing ?? ""));

/** @param {string} id Of the view to show. */
function turn(id) {
  opened?.view.close();
  opened = undefined;
  if (id !== "openings") {
    openings?.close();
    openings = undefined;
  }
  for (const view of findAll("main")) view.hidden = view.id !== id;
  find("#home").hidden = id === "overview" || (layout === "whole" && Boolean(onlyEntry));
}

/** @type {(root: HTMLElement, fields: Record<string, string>) => Promise<void>} The openings or the bulletin. */
async function openAside(root, fields) {
  const { packed } = root.dataset;
  const players = packed && (openings?.players ?? (await unpack(packed)));
  if (currentFields().view !== root.id) return;
  if (root.hidden) scrollTo(0, 0);
  turn(root.id);
  assign(find("#home"), { href: `#${encode({ player: fields.player })}` });
  if (packed) return (openings ??= new OpeningsView(root, players, listings())).open(currentFields());
  document.title = find("h1", root).textContent ?? "";
  typesetBulletin(root);
}

/** A round that is about no one player prints as its bulletin. */
function preparePrint() {
  opened?.view.typeset();
  const bulletin = document.getElementById("bulletin");
  const isRound = Boolean(
    document.querySelector("body:not(.blind) #overview:not([hidden], .led) .profile:not([data-player])"),
  );
  if (bulletin && isRound) typesetBulletin(bulletin);
  document.body.classList.toggle("round", Boolean(bulletin) && isRound);
}

/** @type {(entry: HTMLElement, game: Game) => GameView} */
function openGame(entry, game) {
  turn("game");
  const view = new GameView(find("#game"), game, evalSwitch.checked);
  opened = { entry, view };
  document.title = game.players.map(isolated).join(" – ");
  scrollTo(0, 0);
  find("#game").focus({ preventScroll: true });
  view.store.watch((state, before) => {
    const { game, from } = currentFields();
    if (before.node) replaceFields({ game, ...placeOf(state), from });
  });
  return view;
}

async function navigate() {
  const [address, fields] = [location.href, currentFields()];
  overview?.close();
  const entry = onlyEntry ?? document.getElementById(`game-${fields.game}`);
  const aside = findAll("#openings, #bulletin").find(({ id }) => id === fields.view);
  if (aside) return openAside(aside, fields);
  if (!entry?.textContent) {
    turn("overview");
    overview ??= new Overview(listings());
    return overview.open(fields);
  }
  const game = opened?.entry === entry ? undefined : await unpack(entry.textContent);
  if (location.href !== address) return;
  assign(find("#home"), { href: homeLink() });
  (game ? openGame(entry, game) : opened?.view)?.open(fields);
}

function showRoute() {
  navigate().catch((error) => {
    fill(find("#game"), html("p", { class: "card" }, `This game cannot be shown: ${error}`)).hidden = false;
    throw error;
  });
}

function applySwitch() {
  document.body.classList.toggle("blind", !evalSwitch.checked);
  remember("evaluations", evalSwitch.checked ? "shown" : "hidden");
  opened?.view.showEvals(evalSwitch.checked);
  openings?.open(currentFields());
}

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || opened?.view.key(event) || openings?.key(event)) return;
  const isTyping = event.target instanceof Element && event.target.matches("select, input:not(#evals)");
  if (event.key.toLowerCase() === "e" && !isTyping) evalSwitch.click();
});
addEventListener("hashchange", showRoute);
addEventListener("pageshow", ({ persisted }) => persisted && showRoute());
addEventListener("beforeprint", preparePrint);
// The overview knows better where the reader was.
history.scrollRestoration = "manual";
evalSwitch.checked = recall("evaluations") !== "hidden";
evalSwitch.onchange = applySwitch;
applySwitch();
showRoute();
