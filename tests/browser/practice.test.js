import assert from "node:assert/strict";
import { test } from "node:test";
import { kibitzer, move, open, pieceOn, sees, texts, withError } from "./support.js";

kibitzer("report --depth 8 -o gifts.html", "1. e4 e5 2. Ba6 Ba3 3. Qg4 *");

/**
 * @param {import("node:test").TestContext} t
 * @param {Parameters<typeof withError>[0]} error
 */
async function practise(t, error) {
  kibitzer("report --engine missing -o error.html", withError(error));
  const page = await open(t, "error.html");
  await page.getByRole("button", { name: "Try again" }).click();
  return page;
}

test("a wrong move is taken back, and any good one passes", async (t) => {
  const page = await open(t, "gifts.html");
  await page.getByRole("button", { name: "Try again as White" }).click();
  await sees(page, ".panel", "2. Ba6?? was played");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await texts(page, ".line"), []);
  await move(page, "f1", "a6");
  await sees(page, ".reply.wrong", "Ba6 is the move that was played.");
  await page.locator('.board[aria-label^="1... e5"]').waitFor();
  await move(page, "f1", "c4");
  await sees(page, ".reply.right", "Bc4");
  assert.equal(await pieceOn(page, "c4"), "white bishop");
  await page.getByRole("button", { name: "Next", exact: true }).click();
  await page.getByRole("button", { name: "Show answer" }).click();
  await sees(page, ".line", "xa3");
  await page.getByRole("button", { name: "Next", exact: true }).click();
  await sees(page, ".panel", "You found 1 of 2.");
});

test("it works by keyboard alone", async (t) => {
  const page = await open(t, "gifts.html");
  await page.getByRole("button", { name: "Try again as Black" }).press("Enter");
  await page.keyboard.type("nf6\n");
  await sees(page, ".reply.wrong", "Nf6");
  await page.keyboard.type("b8a6\n");
  await sees(page, ".reply.right", "Nxa6");
  await page.keyboard.press("Enter");
  await sees(page, ".panel", "You found 1 of 1.");
});

test("a promotion asks for its piece, and without an engine only the recorded move counts", async (t) => {
  const page = await practise(t, { fen: "7k/8/8/8/8/8/2K1p1Q1/8 b - - 0 9", played: "Kh7", better: ["e1=N+"] });
  await sees(page, ".panel", "Only the review’s better move counts");
  await move(page, "e2", "e1");
  await page.getByRole("button", { name: "Promote to queen" }).click();
  await sees(page, ".reply.wrong", "e1=Q");
  await page.locator('.board[aria-label^="Start"]').waitFor();
  await move(page, "e2", "e1");
  await page.getByRole("button", { name: "Promote to knight" }).click();
  await sees(page, ".reply.right", "e1=N+");
  assert.equal(await pieceOn(page, "e1"), "black knight");
});

for (const [name, tags, fen, from, to] of [
  ["by two squares", "", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "e1", "g1"],
  ["onto its rook", "", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "e1", "h1"],
  ["in Chess960", '[Variant "Chess960"]\n', "4k3/8/8/8/8/8/8/5KR1 w G - 0 1", "f1", "g1"],
]) {
  test(`the king castles ${name}`, async (t) => {
    const page = await practise(t, { tags, fen, played: "Kf2", better: ["O-O"] });
    await move(page, from, to);
    await sees(page, ".reply.right", "O-O");
    assert.deepEqual([await pieceOn(page, "f1"), await pieceOn(page, "g1")], ["white rook", "white king"]);
  });
}

test("a pawn that is taken en passant leaves the board", async (t) => {
  const page = await practise(t, { fen: "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 9", played: "Kf2", better: ["exd6"] });
  await move(page, "e5", "d6");
  await sees(page, ".reply.right", "exd6");
  assert.deepEqual([await pieceOn(page, "d6"), await pieceOn(page, "d5")], ["white pawn", undefined]);
});
