// Shows what the address asks for: the overview, or one game, which is unpacked only then.

import { assign, fill, find, findAll, html } from "./dom.js";
import { GameView } from "./game.js";
import { startOverview } from "./overview.js";
import { currentRoute, layout } from "./route.js";
/** @import { Game, Listing } from "./types" */

const SETTING = "kibitzer-evaluations";

const entries = findAll("[data-listing]");
const onlyEntry = entries.length === 1 && entries[0].textContent ? entries[0] : null;
const evalSwitch = /** @type {HTMLInputElement} */ (find("#evals"));
const overviewTitle = find("#overview h1")?.textContent?.trim() ?? document.title;

/** @type {{ entry: HTMLElement, view: GameView } | undefined} */
let opened;
/** @type {Listing[] | undefined} Read when the overview is first shown. */
let listings;
let overviewScroll = 0;

/** @type {(packed: string) => Promise<Game>} */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** @param {Game | null} game Nothing for the overview. */
function turnTo(game) {
  const overview = document.getElementById("overview");
  if (overview && !overview.hidden) overviewScroll = scrollY;
  opened?.view.close();
  opened = undefined;
  if (overview) overview.hidden = Boolean(game);
  find("#game").hidden = !game;
  find("#home").hidden = !game || (layout === "whole" && Boolean(onlyEntry));
  document.title = game?.title ?? overviewTitle;
  scrollTo(0, game ? 0 : overviewScroll);
}

async function navigate() {
  const [address, route] = [location.href, currentRoute()];
  const entry = onlyEntry ?? document.getElementById(`game-${route.game}`);
  if (!entry?.textContent) {
    turnTo(null);
    if (!listings) startOverview((listings = entries.map((entry) => JSON.parse(entry.dataset.listing ?? ""))));
    return;
  }
  if (opened?.entry !== entry) {
    const game = await unpack(entry.textContent);
    if (location.href !== address) return;
    turnTo(game);
    opened = { entry, view: new GameView(find("#game"), game) };
  }
  opened.view.go(route.ply);
}

function showRoute() {
  navigate().catch((error) => {
    fill(find("#game"), html("p", { class: "card" }, `This game cannot be shown: ${error}`)).hidden = false;
    throw error;
  });
}

/**
 * Browsers may deny local files their storage; the switch then lasts as long as the page.
 * @param {(storage: Storage) => unknown} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function applySwitch() {
  document.body.classList.toggle("blind", !evalSwitch.checked);
  withStorage((storage) => storage.setItem(SETTING, evalSwitch.checked ? "shown" : "hidden"));
  opened?.view.go(opened.view.ply);
}

addEventListener("keydown", (event) => {
  const typing = event.target instanceof HTMLInputElement && event.target !== evalSwitch && event.key !== "Escape";
  if (typing || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key.toLowerCase() === "e") evalSwitch.click();
  else opened?.view.key(event);
});
addEventListener("hashchange", showRoute);
assign(find("#home"), { href: layout === "whole" ? "#" : "index.html" });
evalSwitch.checked = withStorage((storage) => storage.getItem(SETTING)) !== "hidden";
evalSwitch.onchange = applySwitch;
applySwitch();
showRoute();
