// Makes reports with the real binary, and opens them in Chromium, or in Firefox if KIBITZER_BROWSER says so.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";
/** @import { Page } from "playwright-core" */

const project = fileURLToPath(new URL("../..", import.meta.url));
const exe = process.platform === "win32" ? ".exe" : "";
export const binary = resolve(process.env.KIBITZER_BIN || join(project, `target/debug/kibitzer${exe}`));
export const desk = mkdtempSync(join(tmpdir(), "kibitzer-"));

/** @type {(variable: string, ...names: string[]) => string} */
function findProgram(variable, ...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name + exe))).find(existsSync);
  return process.env[variable] || found || assert.fail(`put ${names[0]} on PATH, or its path in ${variable}`);
}

export const isFirefox = process.env.KIBITZER_BROWSER === "firefox";
// That channel drives an ordinary Firefox, by WebDriver BiDi. From 1.65, Playwright needs a newer one than ESR 153,
// and from 1.62 a newer Node.js than Debian 12's.
const browser = await (isFirefox
  ? firefox.launch({
      channel: "moz-firefox",
      // Playwright never sees the end of a navigation to a page that Firefox has kept in memory.
      firefoxUserPrefs: { "ui.prefersReducedMotion": 1, "browser.sessionhistory.max_total_viewers": 0 },
      executablePath: findProgram("KIBITZER_FIREFOX", "firefox", "firefox-esr"),
    })
  : chromium.launch({
      executablePath: findProgram("KIBITZER_CHROMIUM", "chromium", "chromium-browser", "google-chrome", "chrome"),
    }));
after(async () => {
  await browser.close();
  rmSync(desk, { recursive: true });
});

/**
 * What the binary prints for these games. Some of them may fail, but not all.
 * @param {string} line The arguments.
 * @param {string} games
 */
export function kibitzer(line, games) {
  const input = games.startsWith('{"') ? "games.jsonl" : "games.pgn";
  writeFileSync(join(desk, input), games);
  const run = spawnSync(binary, [...line.split(" "), input, "--no-cache", "-j1"], { cwd: desk, encoding: "utf8" });
  assert.ok(run.status === 0 || run.status === 1, run.error ?? run.stderr);
  return run.stdout;
}

/** @param {string} name */
export const fixture = (name) => readFileSync(join(project, "fixtures", name), "utf8");

/**
 * Opens a page. The test fails if the page logs anything, throws, or asks for anything but local files or its own server.
 * @param {import("node:test").TestContext} t
 * @param {string} address
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function open(t, address, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 860 }, reducedMotion: "reduce", ...options });
  page.setDefaultTimeout(15_000);
  /** @type {string[]} */
  const trouble = [];
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(String(error)));
  const url = new URL(address, `${pathToFileURL(desk)}/`);
  const isOwn = (/** @type {string} */ asked) => /^(file|blob|data):/.test(asked) || asked.startsWith(`${url.origin}/`);
  page.on("request", (request) => isOwn(request.url()) || trouble.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(url.href);
  await page.locator("main:visible").waitFor();
  return page;
}

/** @type {(page: Page, selector: string) => Promise<string[]>} What can be seen of these elements. */
export const texts = (page, selector) => page.locator(`${selector}:visible`).allInnerTexts();

/** @type {(page: Page, selector: string, text: string) => Promise<void>} Waits until the text appears there. */
export const sees = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

/** @type {(page: Page) => Promise<string>} What the control that has the focus says. */
export const focused = (page) =>
  page.evaluate(() => {
    const { ariaLabel, innerText } = /** @type {HTMLElement} */ (document.activeElement);
    return (ariaLabel ?? innerText).trim();
  });

/** @type {(page: Page) => Promise<string[]>} The board's arrows and rings, such as `d5c7 red`. */
export const shapes = (page) =>
  page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const parts = [...document.querySelectorAll(".cg-shapes > g > g")].map((it) => it.getAttribute("cgHash") ?? "");
    return parts.map((hash) => `${hash.match(/\b[a-h][1-8]\b/g)?.join("")} ${hash.match(/[a-z]{3,}/)}`).sort();
  });

/** @type {(page: Page) => Promise<void>} Shows the page as it would be printed. */
export async function printing(page) {
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
}

/** @type {(page: Page, square: string) => Promise<[number, number]>} */
export async function centre(page, square) {
  const box = (await page.locator(".board cg-board").boundingBox()) ?? assert.fail("no board");
  const [file, rank] = ["abcdefgh".indexOf(square[0]) + 0.5, Number(square[1]) - 0.5];
  const [x, y] = (await page.locator(".board.orientation-white").count()) ? [file, 8 - rank] : [8 - file, rank];
  return [box.x + (x * box.width) / 8, box.y + (y * box.height) / 8];
}

/** @type {(page: Page, from: string, to: string) => Promise<void>} */
export async function move(page, from, to) {
  for (const square of [from, to]) await page.mouse.click(...(await centre(page, square)));
}

/** @type {(page: Page, square: string) => Promise<string | undefined>} Such as "white king", as it is drawn. */
export async function pieceOn(page, square) {
  const look = async (/** @type {number[]} */ [x, y]) => {
    await new Promise(requestAnimationFrame);
    return [...document.querySelectorAll(".board cg-board piece")].find((piece) => {
      const { left, right, top, bottom } = piece.getBoundingClientRect();
      return left < x && x < right && top < y && y < bottom;
    })?.className;
  };
  return page.evaluate(look, await centre(page, square));
}

/**
 * A game whose first move is an error with that better line, as JSONL, so that no engine has a say.
 * @param {{ fen: string, played: string, better: string[], tags?: string }} error
 */
export function withError({ fen, played, better, tags = "" }) {
  const pgn = `${tags}[FEN "${fen}"]\n\n${played} {[%eval 0]} *`;
  const review = JSON.parse(kibitzer("review --evals reuse --format jsonl", pgn));
  Object.assign(review.moves[0], { label: "blunder", against: { score: { cp: 500 }, win_chance: 78, line: better } });
  return JSON.stringify(review);
}
