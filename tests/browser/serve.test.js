// `kibitzer serve` from end to end, with the real engine.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { binary, desk, move, open, pieceOn, sees, shapes, texts } from "./support.js";
/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */

const HOSTILE = `<img src=x onerror=console.log(1)>&=?#`;
/** Ann overlooks the same fork in three games. */
const FORKS = ["h4", "g3", "f4"]
  .map(
    (san) =>
      `[White "Ann"]\n[Black "${HOSTILE}"]\n[FEN "r3k3/6pp/8/3N4/8/8/5PPP/6K1 w"]\n\n1. ${san} {${HOSTILE}} *\n\n`,
  )
  .join("");

/**
 * Starts a server on the test's own library, with its clock at that time.
 * @type {(t: TestContext, library: string, now?: string, more?: string[]) => Promise<{ address: string, stop: () => Promise<unknown> }>}
 */
async function serve(t, library, now = "", more = []) {
  const env = { ...process.env, KIBITZER_DATA: join(desk, library), KIBITZER_NOW: now };
  const options = "serve --port 0 --no-open --no-cache --effort fast -j1".split(" ");
  const server = spawn(binary, [...options, ...more], { env, stdio: ["ignore", "pipe", "ignore"] });
  const exit = once(server, "exit");
  const stop = () => (server.kill(), exit);
  t.after(stop);
  const [address] = await Promise.race([once(createInterface(server.stdout), "line"), exit]);
  return { address, stop };
}

/** @type {(t: TestContext, address: string, options?: object) => Promise<Page>} */
async function visit(t, address, options) {
  const page = await open(t, address, options);
  // Searches take as long as the machine's load makes them.
  page.setDefaultTimeout(60_000);
  page.on("dialog", (dialog) => dialog.accept());
  return page;
}

/** @type {(page: Page, text: string) => Promise<void>} */
async function type(page, text) {
  await page.locator(".move-field input").fill(text);
  await page.keyboard.press("Enter");
}

/** @type {(page: Page, selector: string) => Promise<string>} */
async function downloaded(page, selector) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return readFileSync(await download.path(), "utf8").replaceAll("\n", " ");
}

test("an empty start leads to the live board, whose lines are judged, kept and downloaded", async (t) => {
  const { address, stop } = await serve(t, "board");
  const page = await visit(t, address);
  await page.click("text=Try it with Morphy’s Opera game");
  await sees(page, ".engine header", "Depth");
  assert.equal(await page.locator(".engine li").count(), 3);

  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await move(page, "d1", "h5");
  await type(page, "Nc6");
  await type(page, "Bc4");
  await page.click("[data-action=threat]");
  await sees(page, ".engine", "White threatens mate in 1: 4. Qxf7#.");
  assert.deepEqual(await shapes(page), ["h5f7 red"]);
  await move(page, "g8", "f6");
  await sees(page, ".panel .reason", "Allows mate in 1 with 4. Qxf7#.");
  await sees(page, ".engine li", "#1");

  await page.waitForURL(/line=.*Nf6/);
  await page.reload();
  await sees(page, ".panel header", "blunder");
  assert.match(await downloaded(page, "[data-action=download]"), /\( 2\. Qh5 .* Nf6 \$4 \{ Blunder/);
  await page.click("[data-action=flip]");
  await page.click("[data-action=playOut]");
  await sees(page, ".engine", "Checkmate: White wins.");
  assert.equal(await pieceOn(page, "f7"), "white queen");
  await page.click("[data-action=forget]");
  await page.locator(".sheet", { hasText: "Nf6", hasNotText: "Qxf7#" }).waitFor();

  await page.locator(".fen input").fill("8/P6k/8/8/8/8/8/K7 w - - 0 1");
  await page.keyboard.press("Enter");
  await sees(page, "h1", "Analysis board");
  await move(page, "a7", "a8");
  await page.getByLabel("Promote to knight").click();
  await sees(page, ".panel header", "blunder");

  // The browser logs each request that fails.
  page.removeAllListeners("console");
  await stop();
  await sees(page, "#gone:visible", "The server has gone.");
});

test("on a phone, advice leads to a card that is refuted, hinted, played to its end and comes back", async (t) => {
  const phone = { viewport: { width: 390, height: 780 }, hasTouch: true };
  const first = await serve(t, "cards", "2030-01-01T09:00:00Z");
  const page = await visit(t, first.address, phone);
  await page.locator("#paste textarea").fill(`${FORKS}1. e4 e4 *`);
  await page.click("#paste > button");
  await sees(page, "#imported", "Added 3 games");
  await sees(page, "#imported .problem", "pasted text:");
  await page.setInputFiles("#files", { name: "again.pgn", mimeType: "text/plain", buffer: Buffer.from(FORKS) });
  await sees(page, "#imported", "3 were here already");
  await page.locator("#rows li:not(.waiting)").nth(2).waitFor();
  assert.deepEqual((await texts(page, "#rows bdi")).slice(0, 2), ["Ann", HOSTILE]);
  await page.selectOption("#player", "Ann");

  await page.click("[data-to=advice]");
  await page.locator("li", { hasText: "Find your own tactics" }).getByText("Train this").click();
  await sees(page, "#drill .task", "Find a good move for White.");
  await move(page, "h2", "h3");
  await sees(page, ".reply.wrong", "1. h3");
  await page.locator("#drill .refutation [aria-current]").waitFor();
  await page.click("text=Hint");
  await sees(page, ".hint", "missing a fork");
  await page.click("text=Which piece?");
  await sees(page, ".hint", "on d5");
  assert.doesNotMatch(await page.locator("#drill").innerHTML(), /c7/);
  await move(page, "d5", "c7");
  await sees(page, ".reply.right", "Go on");
  await type(page, "Nxa8");
  await sees(page, ".reply.right", "comes back in 10 minutes");
  await sees(page, "#drill .panel", "You went wrong here in 3 games.");
  assert.equal(await page.locator("img").count(), 0);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await page.click("text=Next card");
  await sees(page, "#drill .panel", "You solved 0 of 1");
  await page.goto("about:blank");
  await first.stop();

  const later = await visit(t, `${(await serve(t, "cards", "2030-01-01T10:00:00Z")).address}?player=Ann`);
  await sees(later, "#due", "1");
  await later.click("[data-to=train]");
  await later.selectOption("[data-key=phase]", "endgame");
  await sees(later, ".counts .due b", "1");
  assert.match(await downloaded(later, "text=Export as PGN"), /1\. Nc7\+ \( 1\. f4 \$4 /);
  await later.click("[data-to=library]");
  await later.locator("#search").fill("nobody");
  await sees(later, "#rows", "No game matches.");
  await later.locator("#search").fill("ann");
  await later.click("text=Remove these 3 games");
  await sees(later, "#rows", "No game matches.");
  await later.close();
});

test("the opening tree shows where the repertoire was forgotten, and that becomes a card", async (t) => {
  const [games, repertoire] = ["lapses.pgn", "lines.pgn"].map((name) => join(desk, name));
  writeFileSync(games, ["e4 e5 Nc3", "e4 c5 Nf3"].map((moves) => `[White "Ann"]\n\n${moves} *\n\n`).join(""));
  writeFileSync(repertoire, '[Orientation "white"]\n\n1. e4 e5 (1... c5 2. Nf3) 2. Nf3 (2. Bc4) *\n');
  const { address } = await serve(t, "lapses", "", [games, "-p", "Ann", "--repertoire", repertoire, "--pieces", "de"]);
  const page = await visit(t, address);
  await sees(page, "#player", "Ann (2)");
  await page.locator("#progress").waitFor({ state: "hidden" });
  await page.click("[data-to=openings]");
  await sees(page, ".lists", "The repertoire has 2.\u00a0Sf3, 2.\u00a0Lc4.");
  await page.goto(`${address}train.html?player=Ann#cause=repertoire&drill=due`);
  await sees(page, ".task", "Play the move of your repertoire for White.");
  await type(page, "d4");
  await sees(page, ".reply", "It is not in your repertoire.");
  await page.click("[data-action=retry]");
  await type(page, "Lc4");
  await sees(page, ".panel", "you played 2. Sc3 and left your repertoire.");
  await sees(page, ".reply", "comes back in 10 minutes");
});
