// Shows what the address asks for: the overview, or one game, which is unpacked only then.

import { assign, fill, find, findAll, html, isolated } from "./dom.js";
import { GameView, placeOf } from "./game.js";
import { Overview } from "./overview.js";
import { currentFields, homeLink, layout, replaceFields } from "./route.js";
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

/** @param {boolean} toGame */
function turn(toGame) {
  opened?.view.close();
  opened = undefined;
  document.getElementById("overview")?.toggleAttribute("hidden", toGame);
  find("#game").hidden = !toGame;
  find("#home").hidden = !toGame || (layout === "whole" && Boolean(onlyEntry));
}

/** @type {(entry: HTMLElement, game: Game) => GameView} */
function openGame(entry, game) {
  turn(true);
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
  if (!entry?.textContent) {
    turn(false);
    overview ??= new Overview(entries.map((entry) => JSON.parse(entry.dataset.listing ?? "")));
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
}

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || opened?.view.key(event)) return;
  const isTyping = event.target instanceof Element && event.target.matches("select, input:not(#evals)");
  if (event.key.toLowerCase() === "e" && !isTyping) evalSwitch.click();
});
addEventListener("hashchange", showRoute);
addEventListener("pageshow", ({ persisted }) => persisted && showRoute());
addEventListener("beforeprint", () => opened?.view.typeset());
// The overview knows better where the reader was.
history.scrollRestoration = "manual";
evalSwitch.checked = recall("evaluations") !== "hidden";
evalSwitch.onchange = applySwitch;
applySwitch();
showRoute();
