import assert from "node:assert/strict";
import { test } from "node:test";
import { isFirefox, kibitzer, open, printing, sees, texts } from "./support.js";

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
    await page.locator(".extremes h3 a").first().click();
    await sees(page, "#game h1", player.worst[0].opponent);
    await sees(page, ".panel h2", "2. Ba6");
    await page.getByText("All games").click();
    await sees(page, ".extremes a:focus", player.worst[0].opponent);
  });

  test(`${output} has a list that sorts and filters, and is the same after Back, reload and a link`, async (t) => {
    const page = await open(t, front);
    assert.match((await texts(page, ".failed"))[0], /Ke3/);
    assert.equal(await page.locator("#list tbody tr").count(), 50);
    await page.getByText("Show more").press("Enter");
    await page.locator('[data-place="game-51"]:focus').waitFor();
    assert.equal(await page.locator("#list tbody tr").count(), 61);
    const blacks = () => texts(page, "td.who.black");
    await page.locator("th.percent.white button").click();
    assert.equal((await blacks())[0], "opponent-60");
    await page.locator("th.percent.white button").click();
    assert.equal((await blacks())[0], "opponent-1");
    await page.getByRole("searchbox").fill("OPPONENT-4 2020-02");
    assert.deepEqual(await blacks(), ["opponent-41", "opponent-44", "opponent-47"]);
    await page.locator("td.date").nth(1).click();
    await sees(page, "#game h1", "opponent-44");
    const isBack = async () => {
      await page.locator('[data-place="game-45"]:focus').waitFor();
      assert.deepEqual(await blacks(), ["opponent-41", "opponent-44", "opponent-47"]);
      assert.equal(await page.locator("th.percent.white").getAttribute("aria-sort"), "descending");
      assert.ok(await page.evaluate(() => (document.activeElement?.getBoundingClientRect().top ?? 1e4) < innerHeight));
    };
    await page.evaluate(() => history.back());
    await isBack();
    await page.reload();
    await isBack();
    await page.keyboard.press("Enter");
    await sees(page, "#game h1", "opponent-44");
    await page.getByText("All games").click();
    await isBack();
  });
}

test("what to work on comes first, with its cost and its positions", async (t) => {
  const page = await open(t, "batch.html");
  const [{ advice }] = JSON.parse(kibitzer("stats --evals reuse --format json", GAMES)).players;
  await sees(page, ".profile > :first-child h2", "What to work on");
  assert.equal((await texts(page, ".advice .cost"))[0], `Cost ${advice[0].cost.toFixed(1)} game points.`);
  await page.locator(".advice .diagram piece").first().waitFor();
  await page.locator(".advice h3 a").first().click();
  await sees(page, "#game h1", advice[0].examples[0].opponent);
});

test("the switch hides a batch's evaluations too", async (t) => {
  const page = await open(t, "batch.html");
  await page.getByRole("switch").click();
  assert.doesNotMatch(await page.innerText("body"), /%|accuracy|blunder|\?\?/i);
  assert.equal(await page.locator("#list tbody tr:visible").count(), 50);
});

test("a squad's players take turns, and the list follows", async (t) => {
  kibitzer("report --evals reuse -p player-a -p opponent-1=opponent-2 -o squad.html", GAMES);
  const page = await open(t, "squad.html");
  await page.locator(".tabs a").last().click();
  await sees(page, ".standings [aria-current]", "opponent-1");
  await page.reload();
  await sees(page, "#count", "2 games");
  assert.deepEqual(await texts(page, "td.who.black"), ["opponent-1", "opponent-2"]);
  assert.equal((await texts(page, ".tile b"))[0], "100.0%");
  assert.equal(await page.locator(".trend circle:visible").count(), 2);
});

const MIXED = [
  ['[White "Réti-Łasø"]\n[Black "player-a"]\n[Date "2020.10.11"]', "1. Nf3 {[%eval 0]} d5 {[%eval 0]} 1-0"],
  ['[White "player-a"]\n[Black "לאעב"]\n[Termination "Time forfeit"]', "1. e4 {[%eval 0]} c5 {[%eval 0.3]} 0-1"],
  ['[White "player-a"]\n[Black "player-b"]', "1. e4 {[%eval 0]} e5 {[%eval 0]} 2. Ba6 {[%eval -5]} 1/2-1/2"],
  ['[White "player-b"]\n[Black "player-a"]', "1. e4 {[%eval 0]} e5 {[%eval 0]} 2. Ba6 {[%eval -5]} 0-1"],
];
kibitzer("report --evals reuse -o mixed.html", MIXED.map((parts) => parts.join("\n\n")).join("\n\n"));

test("the filter knows results, colours, openings, numbers and names without their accents", async (t) => {
  const page = await open(t, "mixed.html");
  const listed = async () => (await texts(page, "td.index")).join("");
  const found = {
    "0-1": "24",
    won: "4",
    "lost white": "2",
    black: "14",
    sicilian: "2",
    "#3": "3",
    2: "2",
    "reti-laso": "1",
    "2020.10": "1",
  };
  for (const [typed, games] of Object.entries(found)) {
    await page.getByRole("searchbox").fill(typed);
    assert.equal(await listed(), games, typed);
  }
  await page.getByRole("searchbox").fill("");
  await page.getByLabel("Result").selectOption("lost");
  await page.getByLabel("Colour").selectOption("black");
  assert.equal(await listed(), "1");
});

test("each row leads to as many games or positions as it counts", async (t) => {
  const page = await open(t, "mixed.html");
  const counts = {
    "Sicilian Defense as White": "1 game",
    Black: "2 games",
    Opening: "1 position in 1 game",
    "Lost positions saved": "1 game",
    "Lost on time": "1 position in 1 game",
  };
  for (const [name, count] of Object.entries(counts)) {
    await page.locator(".figures a", { hasText: new RegExp(`^${name}`) }).click();
    await sees(page, "#subject", name.split(" ")[0]);
    await sees(page, "#count", count);
    assert.equal(await page.innerText("#count"), count, name);
  }
  await sees(page, "#positions", "White lost on time after this move");
  // The name that is written from right to left has the sentence's own order around it.
  const [name, link] = await Promise.all(
    ["#positions h3 bdi", "#positions h3 a"].map((it) => page.locator(it).boundingBox()),
  );
  assert.ok(name && link && name.x > link.x + link.width / 2);
  await page.locator("#positions h3 a").click();
  await sees(page, ".panel h2", "1... c5");
});

test("a player's sheet prints with its diagrams", { skip: isFirefox && "BiDi cannot show print styles" }, async (t) => {
  const page = await open(t, "batch.html");
  await printing(page);
  assert.equal(await page.locator(".advice .diagram").first().locator("piece:visible").count(), 32);
  assert.deepEqual(await texts(page, ":is(.games, .button)"), []);
});

test("the overview fits a phone, and breaks no word", async (t) => {
  const page = await open(t, "mixed.html", { viewport: { width: 360, height: 740 } });
  const broken = await page.evaluate(() => {
    const walker = document.createTreeWalker(document.querySelector(".profile") ?? document, NodeFilter.SHOW_TEXT);
    const found = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
    while (walker.nextNode()) {
      for (const { 0: word, index } of walker.currentNode.textContent?.matchAll(/[a-z]+/gi) ?? []) {
        const range = new Range();
        range.setStart(walker.currentNode, index);
        range.setEnd(walker.currentNode, index + word.length);
        if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) found.push(word);
      }
    }
    return found;
  });
  assert.deepEqual(broken, []);
});
