import assert from "node:assert/strict";
import { test } from "node:test";
import { kibitzer, open, sees, texts } from "./support.js";

const HOSTILE = `</script><!--"'><img src=x onerror=console.log(1)>&amp;`;
const tags = ["White", "Black", "Event", "WhiteElo", "BlackTitle"].map(
  (name) => `[${name} "${HOSTILE.replace('"', '\\"')}"]\n`,
);
const head = `${tags.join("")}[Site "javascript:console.log(1)"]\n\n`;
const GAMES = `${head}1. e4 {[%eval 0] ${HOSTILE}} f6 {[%eval 9]} *\n\n`.repeat(2) + `${head}1. e4 <img> *\n`;

for (const [output, front] of [
  ["hostile.html", "hostile.html"],
  ["hostile/", "hostile/index.html"],
]) {
  kibitzer(`report --evals reuse -o ${output}`, GAMES);

  test(`hostile names and comments stay text in ${output}`, async (t) => {
    const page = await open(t, front);
    assert.deepEqual(await texts(page, "td.who.white"), [HOSTILE, HOSTILE, HOSTILE]);
    await sees(page, ".moments h3 a", HOSTILE);
    assert.equal(await page.locator("img").count(), 0);
    await page.locator("td.index").first().click();
    await sees(page, "#game h1", HOSTILE);
    await page.keyboard.press("ArrowRight");
    assert.deepEqual(await texts(page, ":is(.player b, blockquote)"), [HOSTILE, HOSTILE, HOSTILE]);
    assert.equal(await page.locator("img, #game a").count(), 0);
  });

  test(`the policy of ${output} forbids connections and foreign scripts`, async (t) => {
    const page = await open(t, front);
    for (const refusal of ["console", "pageerror"]) page.removeAllListeners(refusal);
    const outcome = await page.evaluate(async () => {
      const script = Object.assign(document.createElement("script"), { text: "document.title = 'ran'" });
      document.body.append(script);
      // Without a policy this succeeds, and it involves no host.
      const refused = await fetch("data:,").then(
        () => false,
        () => true,
      );
      return { ran: document.title === "ran", refused };
    });
    assert.deepEqual(outcome, { ran: false, refused: true });
  });
}
