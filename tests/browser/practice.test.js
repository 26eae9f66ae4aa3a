import assert from "node:assert/strict";
import { test } from "node:test";
import {
  centre,
  focused,
  isFirefox,
  kibitzer,
  move,
  open,
  pieceOn,
  sees,
  shapes,
  texts,
  withError,
} from "./support.js";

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

test("a wrong move is refuted on the board, and any good one passes", async (t) => {
  const page = await open(t, "gifts.html");
  await page.getByRole("button", { name: "Try again as White" }).click();
  await sees(page, ".panel", "2. Ba6?? was played");
  await move(page, "d1", "g4");
  await sees(page, ".reply.wrong", "Qg4");
  await page.getByRole("button", { name: "Try another" }).click();
  await move(page, "f1", "a6");
  await sees(page, ".reply.wrong", "Ba6 is the move that was played.");
  assert.ok((await shapes(page)).includes("a6 threat"));
  await page.keyboard.press("ArrowRight");
  assert.match((await pieceOn(page, "a6")) ?? "", /^black/);
  await page.keyboard.press("Escape");
  await move(page, "f1", "c4");
  await sees(page, ".reply.right", "Bc4");
  assert.equal(await pieceOn(page, "c4"), "white bishop");
  await page.getByRole("button", { name: "Next", exact: true }).click();
  await page.getByRole("button", { name: "Show answer" }).click();
  await sees(page, ".line.better", "xa3");
  await page.getByRole("button", { name: "Next", exact: true }).click();
  await sees(page, ".panel", "You found 1 of 2.");
});

test("nothing gives the answer away, and nothing loses the progress", async (t) => {
  const page = await open(t, "gifts.html");
  await page.getByRole("button", { name: "Try again as White" }).click();
  await page.getByRole("button", { name: "Skip" }).click();
  await page.locator(".panel h2").click();
  for (const key of ["End", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await page.keyboard.type("bnrevf");
  assert.equal(await page.getByLabel("Type a move").inputValue(), "bnrevf");
  assert.deepEqual([await pieceOn(page, "a3"), await shapes(page)], ["black bishop", ["d1g4 red"]]);
  assert.doesNotMatch(await page.innerText("body"), /xa3/);
  await page.waitForURL(/ply=5&try=white/);
  await page.reload();
  await sees(page, ".panel", "2 of 2");
  await page.keyboard.press("Escape");
  assert.match(await focused(page), /^Try again as White\s+1 of 2$/);
  await page.keyboard.press("Enter");
  await sees(page, ".panel", "2 of 2");
});

test("it works by keyboard alone, in the field and on the board", async (t) => {
  const page = await open(t, "gifts.html");
  await page.getByRole("button", { name: "Try again as Black" }).press("Enter");
  await page.keyboard.type("nf6\n");
  await sees(page, ".reply.wrong", "Nf6");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Flip" }).press("Shift+Tab");
  // From e4 to b8 and on to a6, with Black at the bottom.
  const keys = "Right Right Right Down Down Down Down . Right Up Up .".split(" ");
  for (const key of keys) await page.keyboard.press(key === "." ? "Enter" : `Arrow${key}`);
  await sees(page, ".reply.right", "Nxa6");
  assert.equal(await focused(page), "Next");
  await page.keyboard.press("Enter");
  await sees(page, ".panel", "You found 1 of 1.");
  assert.equal(await focused(page), "Back to the game");
});

test("it works by touch", { skip: isFirefox && "Playwright cannot tap there" }, async (t) => {
  const page = await open(t, "gifts.html#try=black", { viewport: { width: 390, height: 664 }, hasTouch: true });
  for (const square of ["b8", "a6"]) await page.touchscreen.tap(...(await centre(page, square)));
  await sees(page, ".reply.right", "Nxa6");
});

test("a promotion asks for its piece, and without an engine only the recorded move counts", async (t) => {
  const page = await practise(t, { fen: "7k/8/8/8/8/8/2K1p1Q1/8 b - - 0 9", played: "Kh7", better: ["e1=N+"] });
  await sees(page, ".panel", "Only the review’s better move counts");
  await move(page, "e2", "e1");
  await page.getByRole("button", { name: "Promote to queen" }).click();
  await sees(page, ".reply.unknown", "e1=Q is not the review’s move, and no engine has looked at it.");
  await page.getByRole("button", { name: "Try another" }).click();
  await move(page, "e2", "e1");
  await page.getByRole("button", { name: "Promote to rook" }).press("Escape");
  assert.equal(await pieceOn(page, "e2"), "black pawn");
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

const ILLEGAL = "That is not a legal move here. Write it like Nf3 or g1f3.";

/** @type {[string, Parameters<typeof withError>[0], Record<string, string>][]} With the answer to each text. */
const TYPED = [
  [
    "with a number, signs, or more or less than it needs",
    { fen: "rn2k2r/8/5n2/8/8/8/8/6K1 b kq - 0 4", played: "Kf7", better: ["Ra2"] },
    {
      "4... Nc6": "Nc6",
      "4…Nbc6!?": "Nc6",
      "Nb8-c6": "Nc6",
      NC6: "Nc6",
      B8C6: "Nc6",
      nfd7: "Nfd7",
      Nd7: "Which one? Nfd7 Nbd7",
      "4... 0-0": "O-O",
      oo: "O-O",
      e8g8: "O-O",
      e8h8: "O-O",
      "0-0-0": ILLEGAL,
      Nfc6: ILLEGAL,
      b8c6q: ILLEGAL,
      "N@c6": ILLEGAL,
      "♞c6": "Nc6",
      N8d7: "Nbd7",
    },
  ],
  [
    "for a pawn or a bishop",
    { fen: "8/1P4k1/8/3pP3/8/2n5/1P1B4/K4B2 w - d6 0 9", played: "e6", better: ["Bg2"] },
    {
      bxc3: "bxc3",
      Bxc3: "Bxc3",
      bd3: "Bd3",
      bb5: "Bb5",
      bb4: ILLEGAL,
      "exd6 e.p.": "exd6",
      "b8(N)": "b8=N",
      b7b8r: "b8=R",
      b8: "Which one? b8=Q b8=R b8=B b8=N",
      b7b8: "Which one? b8=Q b8=R b8=B b8=N",
    },
  ],
  [
    "in Chess960",
    { tags: '[Variant "Chess960"]\n', fen: "1k6/8/8/8/8/8/8/R3K1RR w GA - 0 1", played: "Rg2", better: ["Rg3"] },
    { e1a1: "O-O-O", "O-O": "O-O", e1g1: "O-O", e1h1: ILLEGAL, e1b1: ILLEGAL },
  ],
  [
    "in a composed position that no game could reach",
    { fen: "7k/8/8/8/8/3n1n2/8/R3K3 w - - 0 1", played: "Kd1", better: ["Ke2"] },
    { Kf1: "Kf1" },
  ],
];

for (const [name, error, answers] of TYPED) {
  test(`a move is typed ${name}`, async (t) => {
    const page = await practise(t, error);
    const input = page.getByLabel("Type a move");
    for (const [typed, expected] of Object.entries(answers)) {
      await input.fill(typed);
      await input.press("Enter");
      const refusal = (await page.innerText(".question")).replace(/\s+/g, " ");
      assert.equal(refusal || (await texts(page, ".reply"))[0].split(" ")[0], expected, typed);
    }
  });
}

test("the answer to which move is meant plays it", async (t) => {
  const page = await practise(t, { fen: "1n2k3/8/5n2/8/8/8/8/6K1 b - - 0 4", played: "Kf7", better: ["Nbd7"] });
  await page.keyboard.type("4... Nd7\n");
  await page.getByRole("button", { name: "Nbd7" }).click();
  await sees(page, ".reply.right", "Nbd7");
});
