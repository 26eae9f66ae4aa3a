import assert from "node:assert/strict";
import { test } from "node:test";
import { kibitzer, open, sees, texts } from "./support.js";

/** White's second move costs more in each game than in the one before. */
const game = (/** @type {number} */ at) => `[White "player-a"]
[Black "opponent-${at + 1}"]
[Date "2020.0${1 + (at % 3)}.01"]
[Result "0-1"]

1. e4 {[%eval 0.2]} e5 {[%eval 0.2]} 2. Ba6 {[%eval -${1 + at / 10}]} bxa6 {[%eval -${1 + at / 10}]} 0-1

`;
const GAMES = '[White "player-a"]\n\n1. e4 e5 2. Ke3 *\n\n' + Array.from({ length: 60 }, (_, at) => game(at)).join("");

for (const [output, front] of [
  ["batch.html", "batch.html"],
  ["batch/", "batch/index.html"],
]) {
  kibitzer(`report --evals reuse -o ${output}`, GAMES);

  test(`${output} opens with the figures of stats, which lead to the moves`, async (t) => {
    const page = await open(t, front);
    const [player] = JSON.parse(kibitzer("stats --evals reuse --format json", GAMES)).players;
    assert.equal(await page.title(), "player-a: 60 games");
    assert.deepEqual((await texts(page, ".tile b")).slice(0, 2), ["0.0%", `${player.accuracy.toFixed(1)}%`]);
    assert.deepEqual([await page.locator(".trend circle").count(), await page.locator(".mean").count()], [60, 3]);
    assert.equal(await page.locator(".board").count(), 0);
    await page.locator(".diagram").first().scrollIntoViewIfNeeded();
    await page.locator(".diagram piece").first().waitFor();
    await page.locator("section.moments a").first().click();
    await sees(page, "#game h1", player.worst[0].opponent);
    await sees(page, ".panel h2", "2. Ba6");
    await page.getByText("All games").click();
    await page.locator(".tile").first().waitFor();
  });

  test(`${output} has a list that sorts, filters and names what failed`, async (t) => {
    const page = await open(t, front);
    assert.match((await texts(page, ".failed"))[0], /Ke3/);
    assert.equal(await page.locator("#list tbody tr").count(), 50);
    await page.getByText("Show more").click();
    assert.equal(await page.locator("#list tbody tr").count(), 61);
    const blacks = () => texts(page, "td.who.black");
    await page.locator("th.percent.white button").click();
    assert.equal((await blacks())[0], "opponent-60");
    await page.locator("th.percent.white button").click();
    assert.equal((await blacks())[0], "opponent-1");
    await page.getByRole("searchbox").fill("OPPONENT-4 2020-02");
    assert.deepEqual(await blacks(), ["opponent-41", "opponent-44", "opponent-47"]);
    await page.locator("td.date").first().click();
    await sees(page, "#game h1", "opponent-41");
  });
}

test("what to work on comes first, with its cost and its positions", async (t) => {
  const page = await open(t, "batch.html");
  const [{ advice }] = JSON.parse(kibitzer("stats --evals reuse --format json", GAMES)).players;
  await sees(page, ".profile > :first-child h2", "What to work on");
  assert.equal((await texts(page, ".advice .cost"))[0], `Cost ${advice[0].cost.toFixed(1)} game points.`);
  await page.locator(".advice .diagram piece").first().waitFor();
  await page.locator(".advice a").first().click();
  await sees(page, "#game h1", advice[0].examples[0].opponent);
});

test("the switch hides a batch's evaluations too", async (t) => {
  const page = await open(t, "batch.html");
  await page.getByRole("switch").click();
  assert.doesNotMatch(await page.innerText("body"), /%|accuracy|blunder|\?\?/i);
  assert.equal(await page.locator("#list tbody tr:visible").count(), 50);
});

test("a squad's players take turns", async (t) => {
  kibitzer("report --evals reuse -p player-a -p opponent-1=opponent-2 -o squad.html", GAMES);
  const page = await open(t, "squad.html");
  await page.locator(".tabs button").last().click();
  assert.equal((await texts(page, ".tile b"))[0], "100.0%");
  assert.equal(await page.locator(".trend circle:visible").count(), 2);
});

test("the overview fits a phone", async (t) => {
  const page = await open(t, "batch.html", { viewport: { width: 360, height: 740 } });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
