// The ways in: an account, pasted text, files, a whole library, and the Opera game.

import { fill, find, html, withCode } from "#report/dom.js";
import { call, complain, sentence } from "./api.js";
import { choose, counted, look, setUp } from "./frame.js";
/** @import { Imported } from "./types" */

const field = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (find(selector));

/** @param {string} text */
const problem = (text) => html("p", { class: "problem" }, ...withCode(text));

/** @param {Imported} imported */
function account({ added, known, answers, first, problems, untold }) {
  const parts = [
    (added > 0 || known > 0) && `Added ${counted(added, "game")}`,
    known > 0 && `${known} ${known === 1 ? "was" : "were"} here already`,
    answers > 0 && `${counted(answers, "answer")} of the trainer came in`,
  ].filter(Boolean);
  const link = added + known === 1 && first !== null && html("a", { href: `game-${first}.html` }, " Open it");
  return [
    (parts.length > 0 || !problems.length) && html("p", {}, `${parts.join("; ") || "Nothing was added"}.`, link),
    ...problems.map(problem),
    untold > 0 && problem(`And ${untold} more could not be read.`),
  ];
}

/**
 * Runs the imports one after another, and tells how each went.
 * @param {(() => Promise<Imported>)[]} imports
 * @returns {Promise<Imported | undefined>} The last, if nothing went wrong with it.
 */
async function run(...imports) {
  const [told, busy] = [find("#imported"), html("p", { class: "busy" }, "Reading games…")];
  let last;
  fill(told, busy);
  for (const start of imports) {
    last = await start().catch((error) => busy.before(problem(sentence(error))));
    if (last) busy.before(...account(last).flatMap((part) => part || []));
  }
  busy.remove();
  await look().catch(complain);
  return last && !last.problems.length ? last : undefined;
}

/** @type {(kind: "file" | "library", body: Blob, name: string) => () => Promise<Imported>} */
const upload = (kind, body, name) => async () => {
  // A browser does not show the server's refusal of a request that it is still sending.
  const limit = Number(find(kind === "file" ? "#files" : "#restore").dataset.limit);
  if (body.size > limit * 1e6) throw new Error(`${name} is larger than ${limit} MB, the limit for an upload`);
  return call(`import/${kind}`, { query: { name }, body });
};

/** @param {Iterable<File>} files */
const addFiles = (files) =>
  run(...[...files].map((file) => upload(file.name.endsWith(".sqlite") ? "library" : "file", file, file.name)));

/** @param {Imported | undefined} imported One game is what the user wants to see. */
function openIfOne(imported) {
  if (imported?.first && imported.added + imported.known === 1) location.assign(`game-${imported.first}.html`);
}

async function paste() {
  const box = field("#paste textarea");
  const text = box.value.trim();
  if (/^(\w+\/){7}\w+( .*)?$/.test(text)) {
    return setUp(text).catch((error) => fill(find("#imported"), problem(sentence(error))));
  }
  const imported = await run(upload("file", new Blob(["\ufeff", text]), "pasted text"));
  // Text with a fault stays, to be mended.
  if (imported) box.value = "";
  openIfOne(imported);
}

async function fetchAccount() {
  const [site, name, last] = ["site", "name", "last"].map((part) => field(`#account [name=${part}]`).value.trim());
  const isLink = name.includes("/");
  const json = { source: isLink ? name : `${site}:${name}`, last: Number(last) };
  const imported = await run(() => call("import/site", { json }));
  if (imported && !isLink) choose(name.replace("@", ""));
  if (isLink) openIfOne(imported);
}

/** @type {(selector: string, submit: () => Promise<unknown>) => void} Its button rests until it is done. */
function onSubmit(selector, submit) {
  const button = find(`${selector} > button`);
  find(selector).onsubmit = (event) => {
    event.preventDefault();
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    submit().finally(() => (button.ariaDisabled = null));
  };
}

export function startAdding() {
  onSubmit("#paste", paste);
  onSubmit("#account", fetchAccount);
  find("#opera").onclick = () => run(() => call("import/opera", { method: "POST" })).then(openIfOne);
  const [files, restore] = [field("#files"), field("#restore")];
  files.onchange = () => addFiles(files.files ?? []).then(() => (files.value = ""));
  restore.onchange = () =>
    run(...[...(restore.files ?? [])].map((file) => upload("library", file, file.name))).then(
      () => (restore.value = ""),
    );
  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", name === "dragover");
      if (name === "drop") addFiles(event.dataTransfer.files);
    });
  }
}
