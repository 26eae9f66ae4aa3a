// Makes the pages' scripts, style sheets and licence notice. With --check, fails if the committed ones differ.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const ASSETS = "src/report/assets";
const read = (/** @type {string} */ path) => readFileSync(path, "utf8");
const version = (/** @type {string} */ name) => JSON.parse(read(`node_modules/${name}/package.json`)).version;

// `report::is_ours` knows a report's files by the first four words.
const notice = `The board is Chessground ${version("@lichess-org/chessground")} by the Lichess team \
<https://github.com/lichess-org/chessground>,
with the pieces by Colin M. L. Burnett that come with it. Moves are read by chessops ${version("chessops")} by Niklas Fiekas
<https://github.com/niklasf/chessops>. Both are free software under the GNU General Public License, version 3 or later
<https://www.gnu.org/licenses/gpl-3.0.html>, and come with no warranty.
chessops uses @badrap/result ${version("@badrap/result")} <https://github.com/badrap/result>, under the
${read("node_modules/@badrap/result/LICENSE")}`;

/** @type {(assets: string, name: string) => Promise<{ path: string, text: string }[]>} */
async function bundle(assets, name) {
  const { outputFiles, metafile } = await build({
    entryPoints: [`${assets}/scripts/main.js`, `${assets}/styles/main.css`],
    outdir: `${assets}/bundle`,
    entryNames: name,
    bundle: true,
    // Browsers refuse to import modules from local files.
    format: "iife",
    target: "es2023",
    minify: true,
    metafile: true,
    write: false,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const name = input.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1];
    assert.ok(!name || notice.includes(name.replace("@", "")), `${name} is bundled: credit it in scripts/bundle.js`);
  }
  return outputFiles;
}

const files = [...(await bundle(ASSETS, "report")), ...(await bundle("src/server/assets", "serve"))];
for (const { path, text } of [...files, { path: `${ASSETS}/bundle/NOTICE`, text: notice }]) {
  if (process.argv.includes("--check")) assert.ok(read(path) === text, `${path} is stale: run \`npm run bundle\``);
  else writeFileSync(path, text);
}
