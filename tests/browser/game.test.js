import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fixture, kibitzer, open, pieceOn, sees, texts } from "./support.js";

const MATE = `[White "player-a"]
[Black "player-b"]
[TimeControl "60+0"]

1. e4 {[%clk 0:00:59]} e5 {[%clk 0:00:58]} 2. Qh5 {[%clk 0:00:55]} Nc6 {[%clk 0:00:50]}
3. Bc4 {[%clk 0:00:54]} Nf6 {Played too fast. [%clk 0:00:49]} 4. Qxf7# {[%clk 0:00:52]} 1-0`;

kibitzer("report --depth 8 -o mate.html", MATE);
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
  await page.locator(".cg-shapes line").waitFor({ state: "attached" });
  await page.keyboard.press("b");
  assert.equal(await pieceOn(page, "g8"), "black knight");
  await page.keyboard.press("ArrowRight");
  assert.match((await texts(page, ".line [aria-current=true]"))[0], /^4\. /);
  await page.keyboard.press("Escape");
  assert.equal(await pieceOn(page, "f6"), "black knight");
});

test("a refutation steps on the board, and the score is that of the line shown", async (t) => {
  const page = await open(t, "mate.html#ply=6");
  await page.keyboard.press("b");
  assert.deepEqual(await texts(page, ".panel .score"), await texts(page, ".line.other .caption b"));
  await page.locator(".line.refutation button").click();
  assert.deepEqual([await pieceOn(page, "f6"), await pieceOn(page, "f7")], ["black knight", "white queen"]);
  assert.deepEqual(await texts(page, ".panel .score, .line [aria-current=true]"), ["#1", "4. Qxf7#"]);
  await page.keyboard.press("r");
  assert.equal(await pieceOn(page, "f7"), "black pawn");
});

test("classes are named and counted, and the last book move names the opening", async (t) => {
  const page = await open(t, "opera.html#ply=5");
  assert.deepEqual(await texts(page, ".panel .class"), ["Book"]);
  await sees(page, ".panel", "C41 Philidor Defense");
  await sees(page, ".story", "reached with 3. d4");
  assert.deepEqual(await texts(page, '.summary tr:has(th:text-is("Book")) td'), ["3", "2"]);
});

test("the switch hides every evaluation, and is remembered", async (t) => {
  const page = await open(t, "mate.html#ply=6");
  const verdicts = /\?|!|%|[+-]\d\.\d\d|#-?\d|blunder|accuracy|better|best|turning|too fast|try again|depth 8$/im;
  assert.match(await page.innerText("body"), verdicts);
  await page.getByRole("switch").click();
  await page.locator(".cg-shapes line").waitFor({ state: "detached" });
  for (const key of ["b", "p", "n"]) await page.keyboard.press(key);
  assert.equal(await pieceOn(page, "f6"), "black knight");
  assert.deepEqual(await texts(page, ".panel h2"), ["3... Nf6"]);
  await page.reload();
  await sees(page, ".panel", "3... Nf6");
  assert.doesNotMatch(await page.innerText("body"), verdicts);
  assert.deepEqual(await texts(page, ":is(.chart, .gauge, .badge)"), []);
  await page.keyboard.press("e");
  await sees(page, ".panel .name:visible", "Blunder");
});

test("the annotated PGN can be downloaded", async (t) => {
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

test("a game without moves has a page", async (t) => {
  kibitzer("report -o empty.html", '[White "player-a"]\n\n1-0');
  const page = await open(t, "empty.html#ply=9");
  await sees(page, ".sheet", "No moves.");
  assert.equal(await pieceOn(page, "e1"), "white king");
});

test("the page fits phones, tablets and desktops", async (t) => {
  const page = await open(t, "mate.html#ply=6", { colorScheme: "dark" });
  for (const width of [320, 390, 800, 1200, 1920]) {
    await page.setViewportSize({ width, height: 740 });
    await page.waitForFunction(() => document.documentElement.scrollWidth <= innerWidth);
    const board = await page.locator(".stage").boundingBox();
    assert.ok(board && board.width > 280 && board.y + board.height < 740, `at ${width} pixels`);
  }
});
