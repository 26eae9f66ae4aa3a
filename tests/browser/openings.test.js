// A batch's other views: the opening tree and the bulletin. And the letters of the pieces.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { desk, isFirefox, kibitzer, move, open, pieceOn, printing, sees, shapes, texts, withError } from "./support.js";

const HOSTILE = "<img src=x onerror=console.log(1)>";
/** @type {(tags: string, moves: string, result?: string) => string} A move marked `?` loses the game. */
function game(tags, moves, result = "0-1") {
  let score = 0.2;
  const evaluated = moves
    .split(" ")
    .map((san) => `${san.replace("?", "")} {[%eval ${(score = san.includes("?") ? -4 : score)}]}`);
  return `${tags}[Result "${result}"]\n\n${evaluated.join(" ")} ${result}\n\n`;
}

test("the opening tree is walked by links, keys and the board, and leads to its games", async (t) => {
  const lines = ["d4 Nf6 c4 e6 Bh6? gxh6", "c4 e6 d4 Nf6 Bh6? gxh6", "d4 d5 c4"];
  const games = lines.map((moves, at) => game(`[White "Ann"]\n[Black "${at} ${HOSTILE}"]\n`, moves)).join("");
  writeFileSync(join(desk, "repertoire.pgn"), '[Orientation "white"]\n\n1. d4 Nf6 2. c4 e6 3. Nc3 *\n');
  kibitzer("report --evals only --pieces de --repertoire repertoire.pgn -o tree.html", games);
  const page = await open(t, "tree.html");
  await page.getByRole("link", { name: "Openings" }).click();
  await sees(page, ".position h2", "All games");
  assert.deepEqual(await texts(page, ".position tbody b"), ["1.\u00a0d4", "1.\u00a0c4"]);
  await page.locator(".position tbody a").nth(1).click();
  await sees(page, ".position h2", "English Opening");
  await page.keyboard.press("ArrowRight");
  await move(page, "d2", "d4");
  await sees(page, ".path", "1. c4 e6 2. d4");
  await page.keyboard.press("ArrowRight");
  await sees(page, ".finding", "3.\u00a0Lh6?? in 2 games. The repertoire has 3.\u00a0Sc3.");
  assert.deepEqual([await pieceOn(page, "f6"), await shapes(page)], ["black knight", ["c1h6 red"]]);
  await page.locator(".examples a").first().click();
  await sees(page, "#game h1", `1 ${HOSTILE}`);
  await sees(page, ".panel h2", "2... Sf6");
  await page.getByText("All games").click();
  await sees(page, ".path", "1. c4 e6 2. d4 Sf6");
  await page.locator(".lists section", { hasText: "does not cover" }).getByRole("link").click();
  await sees(page, ".finding", "1...\u00a0d5 in 1 game");
  await move(page, "a7", "a5");
  await sees(page, ".position h2", "Off the tree");
});

test("a round has a bulletin, which is what its report prints", { skip: isFirefox }, async (t) => {
  const board = (/** @type {string} */ round, /** @type {string} */ white) =>
    `[Event "${HOSTILE}"]\n[Round "${round}"]\n[White "${white}"]\n[Black "Other ${round}"]\n`;
  const round = game(board("3.2", "Ann"), "e4 e5 Ba6? Nxa6") + game(board("3.1", "Bo"), "d4 d5", "1/2-1/2");
  kibitzer("report --evals only --pieces figurines -o round/", round);
  const page = await open(t, "round/index.html");
  await printing(page);
  assert.deepEqual(await texts(page, "h1"), [HOSTILE]);
  assert.deepEqual(await texts(page, ".results td:nth-child(3)"), ["½–½", "0–1"]);
  assert.deepEqual(await texts(page, ".prizes h2"), ["Best game", "Biggest swing"]);
  assert.deepEqual(await texts(page, "figcaption"), ["The final position", "After 2. ♗a6??"]);
  assert.match((await texts(page, ".typeset .moves")).at(-1) ?? "", /^2...\s♘xa6\s+0/);
  await page.emulateMedia({ media: "screen" });
  await page.getByRole("link", { name: "Bulletin" }).click();
  await page.locator(".prizes a").last().click();
  await sees(page, ".panel h2", "2. ♗a6");

  const rounds = round + game(board("4.1", "Cy"), "c4");
  assert.ok(!kibitzer("report --evals only -o -", rounds).includes('id="bulletin"'));
  assert.equal(kibitzer("report --evals only --event img -o -", rounds).match(/<caption>/g)?.length, 2);
});

test("moves are typed in the letters that they are shown in", async (t) => {
  const review = withError({ fen: "6k1/5ppp/8/8/8/8/8/R3K3 w", played: "Ke2", better: ["Ra8#"] });
  kibitzer("report --pieces fr -o french.html", review);
  const page = await open(t, "french.html#try=white");
  await sees(page, ".panel", "1. Re2?? was played");
  await page.locator(".move-field input").fill("Ta8");
  await page.keyboard.press("Enter");
  await sees(page, ".reply", "Ta8# is the best move");
});
