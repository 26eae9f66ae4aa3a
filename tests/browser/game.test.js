import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fixture, kibitzer, isFirefox, open, pieceOn, printing, sees, shapes, texts } from "./support.js";

const MATE = `[White "player-a"]
[Black "player-b"]
[TimeControl "60+0"]

1. e4 {[%clk 0:00:59]} e5 {[%clk 0:00:58]} 2. Qh5 {[%clk 0:00:55]} Nc6 {[%clk 0:00:50]}
3. Bc4 {[%clk 0:00:54]} Nf6 {Played too fast. [%clk 0:00:49]} 4. Qxf7# {[%clk 0:00:52]} 1-0`;

kibitzer("report --depth 8 -o mate.html", MATE);
kibitzer(
  "report --depth 8 -o fork.html",
  '[FEN "2r1k3/p7/8/3N4/8/8/P4PPP/6K1 b - - 0 1"]\n\n1... Rb8 2. h3 Ra8 3. Kh2 *',
);
kibitzer("report --depth 4 -o opera.html", fixture("opera.pgn"));

test("keys, buttons and the list step through the game, and the address follows", async (t) => {
  const page = await open(t, "opera.html");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowRight");
  assert.equal(await pieceOn(page, "e4"), "white pawn");
  await page.getByRole("button", { name: "Next move" }).click();
  assert.deepEqual(await texts(page, ".panel h2"), ["1... e5"]);
  await page.locator(".sheet").getByText("O-O-O").click();
  assert.deepEqual([await pieceOn(page, "c1"), await pieceOn(page, "d1")], ["white king", "white rook"]);
  await page.waitForURL(/#ply=23$/);
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowRight");
  await sees(page, ".panel", "White wins by checkmate");
  await page.keyboard.press("f");
  await page.locator(".board.orientation-black").waitFor();
  assert.equal(await pieceOn(page, "d8"), "white rook");
});

test("a click on the chart goes to that move", async (t) => {
  const page = await open(t, "mate.html");
  await page.locator(".chart .mark.blunder").click();
  await sees(page, ".key", "blunder");
  assert.deepEqual(await texts(page, ".panel h2"), ["3... Nf6"]);
  assert.equal(await page.locator(".chart .time").count(), 7);
});

test("a linked error shows its verdict, and its better line can be stepped through", async (t) => {
  const page = await open(t, "mate.html#ply=6");
  for (const text of ["Blunder", "Allows mate in 1", "Depth 8", "Played too fast.", "Played in 1.0 s"]) {
    await sees(page, ".panel", text);
  }
  assert.deepEqual(await texts(page, ".overlay .badge"), ["??"]);
  assert.deepEqual(await texts(page, ".player time"), ["54 s", "49 s"]);
  assert.ok((await shapes(page)).includes("h5f7 red"));
  await page.keyboard.press("b");
  assert.equal(await pieceOn(page, "g8"), "black knight");
  await page.keyboard.press("ArrowRight");
  assert.match((await texts(page, ".line [aria-current=true]"))[0], /^4\. /);
  await page.keyboard.press("Escape");
  assert.equal(await pieceOn(page, "f6"), "black knight");
});

test("the panel, the bar and the chart tell of the position on the board, in a line too", async (t) => {
  const page = await open(t, "mate.html#ply=6");
  const told = async () => [
    (await texts(page, ".panel :is(h2, .score)")).join(", "),
    await page.getByRole("slider").getAttribute("aria-valuetext"),
    await page.locator(".gauge").evaluate((gauge) => parseFloat(gauge.style.getPropertyValue("--chance")) > 90),
  ];
  await page.keyboard.press("b");
  const better = `${(await texts(page, ".line.better button"))[0]}, ${await texts(page, ".line.better .caption b")}`;
  assert.deepEqual(await told(), [better, better, false]);
  await page.locator(".line.refutation button").click();
  assert.deepEqual([await pieceOn(page, "f6"), await pieceOn(page, "f7")], ["black knight", "white queen"]);
  assert.deepEqual(await told(), ["4. Qxf7#, 1-0", "4. Qxf7#, 1-0", true]);
  await page.waitForURL(`**/*#node=${await page.locator(".line.refutation button").getAttribute("data-node")}`);
  await page.reload();
  await sees(page, ".whereabouts", "Refutation of 3... Nf6??");
  await page.getByText("Back (Esc)").press("Enter");
  assert.deepEqual(await told(), ["3... Nf6, #1", "3... Nf6, #1", true]);
  assert.equal(await page.locator(".panel:focus-within").count(), 1);
});

test("a fork is drawn on the error, and again when its refutation is played", async (t) => {
  const page = await open(t, "fork.html#ply=3");
  const fork = ["a8 threat", "c7a8 threat", "c7e8 threat", "e8 threat"];
  assert.deepEqual(
    (await shapes(page)).filter((it) => !it.endsWith("green")),
    [...fork, "d5c7 red"].sort(),
  );
  await page.keyboard.press("r");
  assert.deepEqual([await pieceOn(page, "c7"), await shapes(page)], ["white knight", fork]);
});

test("the author's tree is listed and can be walked, and a sentence runs around its variation", async (t) => {
  const game = "1. e4 e5 2. Nf3 $1 {[%cal Bf3e5] Not} (2. Ba6 bxa6 (2... Nxa6 $19 {[%csl Ra6]})) {with a loss.} Nc6 *";
  kibitzer("report --depth 4 --variations -o tree.html", game);
  const page = await open(t, "tree.html#ply=3");
  assert.deepEqual([await texts(page, ".panel h2"), await shapes(page)], [["2. Nf3!"], ["f3e5 blue"]]);
  assert.match((await texts(page, "blockquote"))[0], /^Not 2\. Ba6\s*\?\?\s+bxa6.*with a loss\.$/s);
  await page.keyboard.press("v");
  await sees(page, ".panel .name", "blunder");
  await page.locator(".sheet .variation .variation button").click();
  assert.deepEqual([await pieceOn(page, "a6"), await shapes(page)], ["black knight", ["a6 red"]]);
  for (const key of ["Escape", "Escape"]) await page.keyboard.press(key);
  assert.deepEqual(await texts(page, ".panel h2"), ["2. Nf3!"]);
});

test("a game prints as a page of a book", { skip: isFirefox && "BiDi cannot show print styles" }, async (t) => {
  const page = await open(t, "mate.html", { colorScheme: "dark" });
  await printing(page);
  assert.deepEqual(await texts(page, ".typeset .moves").then((it) => it.at(-1)?.slice(3, 8)), "Qxf7#");
  assert.match(await page.innerText(".typeset"), /Nf6\?\?\s.*After 3... Nf6\?\?\s+Allows mate.*Played too fast/s);
  assert.equal(await page.locator("figure:last-of-type piece:visible").count(), 31);
  const paper = (/** @type {Element} */ it) => [getComputedStyle(it).color, getComputedStyle(it).printColorAdjust];
  assert.deepEqual(await page.locator("figure piece").first().evaluate(paper), ["rgb(0, 0, 0)", "exact"]);
  assert.deepEqual(await texts(page, ":is(.board, .controls, .top)"), []);
});

test("classes are named and counted, and the last book move names the opening", async (t) => {
  const page = await open(t, "opera.html#ply=5");
  assert.deepEqual(await texts(page, ".panel .kind"), ["Book"]);
  await sees(page, ".panel", "C41 Philidor Defense");
  await sees(page, ".story", "reached with 3. d4");
  assert.deepEqual(await texts(page, ".summary tr.book td"), ["3", "2"]);
  assert.equal(await page.locator(".sheet .badge.book").count(), 5);
});

test("the switch hides every evaluation, and is remembered", async (t) => {
  const page = await open(t, "mate.html#ply=6");
  const verdicts = /\?|!|%|[+-]\d\.\d\d|#-?\d|blunder|accuracy|better|best|turning|too fast|try again|depth 8$/im;
  assert.match(await page.innerText("body"), verdicts);
  await page.getByRole("switch").click();
  assert.deepEqual(await shapes(page), []);
  for (const key of ["b", "p", "n"]) await page.keyboard.press(key);
  assert.equal(await pieceOn(page, "f6"), "black knight");
  assert.deepEqual(await texts(page, ".panel h2"), ["3... Nf6"]);
  await page.reload();
  await sees(page, ".panel", "3... Nf6");
  assert.doesNotMatch(await page.innerText("body"), verdicts);
  assert.deepEqual(await texts(page, ":is(.chart, .gauge, .badge)"), []);
  await page.keyboard.press("e");
  await sees(page, ".panel .name:visible", "blunder");
});

test("the annotated PGN can be downloaded", { skip: isFirefox && "Playwright misses downloads there" }, async (t) => {
  const page = await open(t, "mate.html");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download PGN").click()]);
  assert.equal(readFileSync(await download.path(), "utf8"), kibitzer("annotate --depth 8", MATE));
});

test("a start with Black to move and a null move are shown", async (t) => {
  const game = '[FEN "4k3/4p3/8/8/8/8/4P3/4K3 b - - 0 30"]\n\n30... e5 {[%eval 0]} 31. -- e4 {[%eval 0]} *';
  kibitzer("report --evals reuse -o null.html", game);
  const page = await open(t, "null.html#ply=2");
  assert.deepEqual(await texts(page, ".sheet .number"), ["30", "31"]);
  assert.deepEqual(await texts(page, ".panel h2"), ["31. --"]);
  await page.keyboard.press("ArrowRight");
  assert.equal(await pieceOn(page, "e4"), "black pawn");
});

test("a command in one of our sentences is set as code", async (t) => {
  const review = JSON.parse(kibitzer("review --depth 1 --format jsonl", "1. e4 *"));
  kibitzer("report -o note.html", JSON.stringify({ ...review, left_out: ["see `kibitzer engine` first"] }));
  const page = await open(t, "note.html");
  assert.deepEqual(await texts(page, ":is([role=note], code)"), ["See kibitzer engine first.", "kibitzer engine"]);
});

test("a game without moves has a page", async (t) => {
  kibitzer("report -o empty.html", '[White "player-a"]\n\n1-0');
  const page = await open(t, "empty.html#ply=9");
  await sees(page, ".sheet", "No moves.");
  assert.equal(await pieceOn(page, "e1"), "white king");
});

test("the board, the reason and the step buttons share the screen, from a phone to a desktop", async (t) => {
  const page = await open(t, "mate.html#ply=6", { colorScheme: "dark" });
  for (const [width, height] of [
    [320, 568],
    [390, 664],
    [844, 390],
    [800, 1100],
    [1366, 650],
    [1920, 1080],
  ]) {
    await page.setViewportSize({ width, height });
    await page.waitForFunction(() => document.documentElement.scrollWidth <= innerWidth);
    for (const part of [".stage", ".controls", ".reason"]) {
      const box = await page.locator(part).boundingBox();
      assert.ok(box && box.width > 250 && box.y + box.height <= height, `${part} at ${width} by ${height}`);
    }
    const isWhole = await page.locator(".panel").evaluate((panel) => panel.scrollHeight <= panel.clientHeight);
    assert.ok(isWhole || height < 480, `the panel at ${width} by ${height}`);
  }
});
