// The editor's page: the draft and its controls.
/** @import { Draft } from "./draft.js" */
/** @import { Proposal } from "./proposal.js" */
import { isTyping, keyOf } from "../grid/keys.js";
import { format, ngettext } from "../language.js";
import { useZoom } from "../play/zoom.js";
import { part, write } from "../site/parts.js";
import { actionsOn } from "./actions.js";
import {
  BLACK,
  BLANK,
  cluesOutside,
  erase,
  History,
  heightOf,
  isClue,
  isSamePuzzle,
  lock,
  place,
  resize,
  WHITE,
  withNumber,
} from "./draft.js";
import { showExports } from "./exports.js";
import { Findings } from "./findings.js";
import { showProposal, whyNothing } from "./proposal.js";
import { Saving } from "./saving.js";
import { config } from "./server.js";
import { Suggestions, useChoices, wishes } from "./suggestions.js";
import { Surface } from "./surface.js";

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (part(`#${name}`));

const saving = new Saving();
let history = new History(saving.draft);
const surface = new Surface(part("#editor .grid"), history.draft);
const findings = new Findings(() => surface.draw(history.draft, findings.scene));
const suggestions = new Suggestions((cell, clue) => change(place(history.draft, cell, clue)));
const drawChoices = useChoices((choices) => change({ ...history.draft, choices }));
const unzoom = useZoom(surface, () => {});
/** Whether the next number joins the selected clue, and does not replace it. */
let isAdding = false;

function show() {
  const { draft } = history;
  const values = { ...draft, height: heightOf(draft) };
  for (const name of /** @type {const} */ ([
    "width",
    "height",
    "rules",
    "symmetry",
    "level",
    "title",
    "byline",
  ])) {
    if (field(name).value !== String(values[name])) field(name).value = String(values[name]);
  }
  for (const rule of document.querySelectorAll("[data-rule]")) {
    rule.toggleAttribute("hidden", rule.getAttribute("data-rule") !== draft.rules);
  }
  part("[data-key='9']").hidden = !possibleClues().includes("9");
  part("#undo").setAttribute("aria-disabled", String(!history.past.length));
  part("#redo").setAttribute("aria-disabled", String(!history.future.length));
  const count = cluesOutside(draft);
  const outside = ngettext(
    "%(count)s clue lies outside the grid. It comes back if you make the grid larger.",
    "%(count)s clues lie outside the grid. They come back if you make the grid larger.",
    count,
  );
  Object.assign(part("#outside"), { hidden: !count, textContent: format(outside, { count }) });
  part("#proposal").hidden = true;
  for (const problem of document.querySelectorAll(".errorlist")) write(problem, "");
  drawChoices(draft);
  findings.follow(draft);
  surface.draw(draft, findings.scene);
  showSelected();
}

function showSelected() {
  const text = history.draft.cells[surface.cursor];
  if (document.activeElement !== field("clue")) field("clue").value = isClue(text) ? [...text].join(" ") : "";
  suggestions.follow(history.draft, surface.cursor);
}

function changed() {
  saving.save(history.draft);
  show();
}

/** @param {Draft} draft */
function change(draft) {
  if (history.change(draft)) changed();
}

/** @param {"undo" | "redo"} way */
function step(way) {
  isAdding = false;
  if (history.step(way)) changed();
}

const possibleClues = () => config.clues[history.draft.rules]?.split(" ") ?? [];

/** @param {string} pen a lock, or "" */
function takePen(pen) {
  surface.pen = pen;
  surface.element.classList.toggle("drawing", !!pen);
  part("#lock-black").ariaPressed = String(pen === BLACK);
  part("#lock-white").ariaPressed = String(pen === WHITE);
}

/** @param {string} key */
function press(key) {
  const { draft } = history;
  const { cursor } = surface;
  const text = draft.cells[cursor];
  const clue = withNumber(isAdding && isClue(text) ? text : "", key, possibleClues());
  if (key === BLACK || key === WHITE) change(lock(draft, [cursor], text === key ? "" : key));
  else if (key === "erase" || (key === BLANK && text === BLANK)) change(erase(draft, cursor));
  else if (key === BLANK || clue) {
    takePen("");
    change(place(draft, cursor, clue ?? BLANK));
  }
  isAdding = !!clue;
}

/** An input method needs a text field to write in. */
function readClueField() {
  const numbers = field("clue").value.normalize("NFKC").match(/[\d?]/g) ?? [];
  const clue = numbers.sort().join("");
  const isPossible = !clue || possibleClues().includes(clue);
  field("clue").ariaInvalid = String(!isPossible);
  if (isPossible)
    change(clue ? place(history.draft, surface.cursor, clue) : erase(history.draft, surface.cursor));
}

/** @param {Proposal} proposal @param {Draft} asked */
function propose(proposal, asked) {
  const { draft } = history;
  if (draft.cells !== asked.cells || !isSamePuzzle(draft, asked)) return;
  if (!Object.keys(proposal.clues).length) return write(part("#finish-problem"), whyNothing(proposal));
  change({ ...draft, cells: draft.cells.map((text, cell) => proposal.clues[cell] ?? text) });
  showProposal(proposal, asked, surface.cells);
}

saving.onDraft = (draft, isOther) => {
  if (isOther) history = new History(draft);
  if (history.change(draft) || isOther) show();
};
surface.onKey = press;
surface.onDrawn = change;
surface.onSelect = () => {
  isAdding = false;
  field("clue").ariaInvalid = null;
  showSelected();
};
// The grid keeps the focus, so that keys and buttons can be mixed.
part("#keypad").addEventListener("mousedown", (event) => event.preventDefault());
for (const button of document.querySelectorAll("[data-key]")) {
  button.addEventListener("click", () => press(button.getAttribute("data-key") ?? ""));
}
for (const [name, pen] of Object.entries({ black: BLACK, white: WHITE })) {
  part(`#lock-${name}`).addEventListener("click", () => takePen(surface.pen === pen ? "" : pen));
}
part("#undo").addEventListener("click", () => step("undo"));
part("#redo").addEventListener("click", () => step("redo"));
part("#drop").addEventListener("click", () => step("undo"));
part("#keep").addEventListener("click", show);
part("#another").addEventListener("click", () => {
  step("undo");
  part("#finish").click();
});
addEventListener("keydown", (event) => {
  const key = keyOf(event);
  const isInSelect = event.target instanceof HTMLSelectElement;
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || (isTyping(event) && !isInSelect))
    return;
  event.preventDefault();
  step(key === "y" || event.shiftKey ? "redo" : "undo");
});

for (const name of ["width", "height"]) {
  field(name).addEventListener("change", () => {
    unzoom();
    change(resize(history.draft, Number(field("width").value), Number(field("height").value)));
  });
}
for (const name of ["rules", "symmetry", "level"]) {
  field(name).addEventListener("change", () => change({ ...history.draft, [name]: field(name).value }));
}
for (const name of ["title", "byline"]) {
  field(name).addEventListener("input", () => {
    history.draft = { ...history.draft, [name]: field(name).value };
    changed();
  });
}
field("clue").addEventListener("input", readClueField);

const action = actionsOn(() => history.draft, saving);
const words = (/** @type {Draft} */ { title, byline }) => ({ title, byline });
const goTo = (/** @type {{url: string}} */ { url }) => location.assign(url);
const seed = () => Math.floor(Math.random() * 2 ** 32);
action("finish", "#finish-problem", (draft) => ({ ...wishes(draft), seed: seed() }), propose);
action("share", "#problem", words, goTo);
action("export", "#problem", (draft) => ({ ...words(draft), solution: findings.solution }), showExports);
action("offer", "#offer-problem", words, goTo);
part("#open-offer").addEventListener("click", () => {
  write(part("#offer-problem"), "");
  /** @type {HTMLDialogElement} */ (part("#offering")).showModal();
});
part(document.documentElement.dataset.account ? "#open-offer" : "#sign-in-to-offer").hidden = false;

takePen("");
show();
saving.sync();
