// Starts the frame, and the page that it holds.

import { findAll, html } from "#report/dom.js";
import { encode } from "#report/route.js";
import { address, complain } from "./api.js";
import { startDeck } from "./deck.js";
import { startFrame } from "./frame.js";
import { startGame } from "./game.js";
import { startLibrary } from "./library.js";

/** The report's own script draws the rest of this page. */
function startAdvice() {
  const player = new URLSearchParams(location.search).get("player") ?? undefined;
  for (const title of findAll("[data-advice] > h3")) {
    const choice = { lead: title.parentElement?.dataset.advice, advice: title.textContent ?? "", drill: "due" };
    const href = `${address("train.html", { player })}#${encode(choice)}`;
    title.append(" ", html("a", { class: "button primary train", href }, "Train this"));
  }
}

/** @type {Record<string, (ready: Promise<unknown>) => unknown>} */
const PAGES = { library: startLibrary, game: startGame, train: startDeck, advice: startAdvice };

Promise.resolve(PAGES[document.body.dataset.page ?? ""](startFrame())).catch(complain);
