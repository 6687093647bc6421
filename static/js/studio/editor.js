// The editor's page: the draft, its controls, and what can be done with it.
/** @import { Draft } from "./draft.js" */
import { isTyping, keyOf } from "../grid/keys.js";
import { format, gettext, ngettext } from "../language.js";
import { part, write } from "../site/parts.js";
import {
  asPuzzle,
  BLANK,
  emptyDraft,
  erase,
  History,
  heightOf,
  place,
  resize,
  symmetryOf,
  withNumber,
} from "./draft.js";
import { showExports } from "./exports.js";
import { Findings } from "./findings.js";
import { ask, config, progressAfter } from "./server.js";
import { keyOfDraft, load, loadAll, loadLast, newId, noteOpen, save } from "./storage.js";
import { Surface } from "./surface.js";

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (part(`#${name}`));
/** @param {Draft} one @param {Draft} other */
const isSamePuzzle = (one, other) => JSON.stringify(asPuzzle(one)) === JSON.stringify(asPuzzle(other));

/** The puzzle that the page was sent, or the draft in the address, or else the last. */
function firstDraft() {
  const fresh = { id: newId(), draft: emptyDraft(config.byline) };
  const named = location.hash.slice(1);
  if (!config.opened) return (named ? load(named) : loadLast()) ?? fresh;
  const sent = { ...fresh.draft, ...config.opened };
  sent.symmetry = symmetryOf(sent);
  const known = loadAll().find((stored) => isSamePuzzle(stored.draft, sent));
  const { id, draft } = known ?? { ...fresh, draft: sent };
  // Words that came with a puzzle replace only the account's name, which a draft has by default.
  const typed = draft.byline === config.byline ? "" : draft.byline;
  Object.assign(draft, { title: draft.title || sent.title, byline: typed || sent.byline || config.byline });
  save(id, draft);
  return { id, draft };
}

const first = firstDraft();
noteOpen(first.id);
const history = new History(first.draft);
const surface = new Surface(part("#editor .grid"), first.draft);
const findings = new Findings(() => surface.draw(history.draft, findings.scene));
/** Whether the next number joins the selected clue, and does not replace it. */
let isAdding = false;

function show() {
  const { draft } = history;
  const values = { ...draft, height: heightOf(draft) };
  for (const name of /** @type {const} */ (["width", "height", "rules", "symmetry", "title", "byline"])) {
    if (field(name).value !== String(values[name])) field(name).value = String(values[name]);
  }
  for (const rule of document.querySelectorAll("[data-rule]")) {
    rule.toggleAttribute("hidden", rule.getAttribute("data-rule") !== draft.rules);
  }
  part("[data-key='9']").hidden = !possibleClues().includes("9");
  part("#undo").setAttribute("aria-disabled", String(!history.past.length));
  part("#redo").setAttribute("aria-disabled", String(!history.future.length));
  findings.follow(draft);
  surface.draw(draft, findings.scene);
}

function changed() {
  const isSaved = save(first.id, history.draft);
  part("#unsaved").hidden = isSaved;
  part("#proposal").hidden = true;
  write(part("#finish-problem"), "");
  write(part("#problem"), "");
  show();
}

/** @param {Draft} draft */
function change(draft) {
  history.change(draft);
  changed();
}

/** @param {"undo" | "redo"} way */
function step(way) {
  isAdding = false;
  history.step(way);
  changed();
}

const possibleClues = () => config.clues[history.draft.rules]?.split(" ") ?? [];

/** @param {string} key */
function press(key) {
  const { draft } = history;
  const { cursor } = surface;
  const text = draft.cells[cursor];
  const clue = withNumber(isAdding ? text : "", key, possibleClues());
  if (key === "erase" || (key === BLANK && text === BLANK)) change(erase(draft, cursor));
  else if (key === BLANK) change(place(draft, cursor, BLANK));
  else if (clue) change(place(draft, cursor, clue));
  isAdding = !!clue;
}

/** Makes a button ask the server, once at a time.
 * @param {string} route also the button's id @param {string} problemAt where a refusal is shown
 * @param {(draft: Draft) => object} fields @param {(reply: any, draft: Draft) => unknown} onReply */
function action(route, problemAt, fields, onReply) {
  const button = part(`#${route}`);
  const progress = progressAfter(button);
  button.addEventListener("click", async () => {
    if (button.getAttribute("aria-disabled") === "true") return;
    const { draft } = history;
    button.setAttribute("aria-disabled", "true");
    write(part(problemAt), "");
    const { reply, problem = "" } = await ask(route, draft, fields(draft), progress);
    progress("");
    button.setAttribute("aria-disabled", "false");
    write(part(problemAt), problem);
    if (reply) onReply(reply, draft);
  });
}

/** @param {{clues: Record<string, string>, is_unique: boolean}} proposal @param {Draft} asked */
function propose({ clues, is_unique }, asked) {
  const { draft } = history;
  const count = Object.keys(clues).length;
  if (!isSamePuzzle(draft, asked)) return;
  if (!count && !is_unique)
    return write(part("#finish-problem"), gettext("The time ran out. Add a few clues, and try again."));
  change({ ...draft, cells: draft.cells.map((text, cell) => clues[cell] ?? text) });
  const sentence = is_unique
    ? ngettext("%(count)s clue was added. It is blue.", "%(count)s clues were added. They are blue.", count)
    : ngettext(
        "The time ran out after %(count)s clue was added. Ask again to go on.",
        "The time ran out after %(count)s clues were added. Ask again to go on.",
        count,
      );
  write(part("#proposal p"), format(sentence, { count }));
  part("#proposal").hidden = false;
  document.querySelectorAll("#editor [role=gridcell]").forEach((element, cell) => {
    element.toggleAttribute("data-proposed", cell in clues);
  });
  part("#keep").focus({ preventScroll: true });
  part("#editor").scrollIntoView({ block: "start" });
}

surface.onKey = press;
surface.onSelect = () => {
  isAdding = false;
};
// The grid keeps the focus, so that keys and buttons can be mixed.
part("#keypad").addEventListener("mousedown", (event) => event.preventDefault());
for (const button of document.querySelectorAll("[data-key]")) {
  button.addEventListener("click", () => press(button.getAttribute("data-key") ?? ""));
}
part("#undo").addEventListener("click", () => step("undo"));
part("#redo").addEventListener("click", () => step("redo"));
part("#drop").addEventListener("click", () => step("undo"));
part("#keep").addEventListener("click", changed);
addEventListener("keydown", (event) => {
  const key = keyOf(event);
  const isInSelect = event.target instanceof HTMLSelectElement;
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || (isTyping(event) && !isInSelect))
    return;
  event.preventDefault();
  step(key === "y" || event.shiftKey ? "redo" : "undo");
});

for (const name of ["width", "height"]) {
  field(name).addEventListener("change", () =>
    change(resize(history.draft, Number(field("width").value), Number(field("height").value))),
  );
}
for (const name of ["rules", "symmetry"]) {
  field(name).addEventListener("change", () => change({ ...history.draft, [name]: field(name).value }));
}
for (const name of ["title", "byline"]) {
  field(name).addEventListener("input", () => {
    history.draft = { ...history.draft, [name]: field(name).value };
    changed();
  });
}

const words = (/** @type {Draft} */ { title, byline }) => ({ title, byline });
const solution = () => (findings.analysis?.solutions === 1 ? findings.analysis.black : null);
const goTo = (/** @type {{url: string}} */ { url }) => location.assign(url);
action("finish", "#finish-problem", ({ symmetry }) => ({ symmetry }), propose);
action("share", "#problem", words, goTo);
action("export", "#problem", (draft) => ({ ...words(draft), solution: solution() }), showExports);
if (document.querySelector("#offer")) {
  part("#open-offer").addEventListener("click", () =>
    /** @type {HTMLDialogElement} */ (part("#offering")).showModal(),
  );
  action("offer", "#offer-problem", words, goTo);
}

/** Another tab may have gone on with this draft. */
function catchUp() {
  const stored = load(first.id);
  if (stored) history.change(stored.draft);
  show();
}
addEventListener("storage", ({ key }) => key === keyOfDraft(first.id) && catchUp());
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
addEventListener("hashchange", () => {
  if (location.hash !== "#content") location.reload();
  else nameDraftInAddress();
});

const nameDraftInAddress = () => window.history.replaceState(null, "", `${config.page}#${first.id}`);
nameDraftInAddress();
show();
