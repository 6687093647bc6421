// A pattern's drills: a position in which to find its step, and then another.
/** @import { Action, Hint } from "./explanation.js" */
/** @import { Marks } from "./positions.js" */
import { cellsOf } from "../grid/board.js";
import { mount } from "../grid/mount.js";
import { format, gettext, ngettext } from "../language.js";
import { storedMouse } from "../play/settings.js";
import { part } from "../site/parts.js";
import { Explanation } from "./explanation.js";
import { PATIENCE_MS, startFrom } from "./positions.js";

const panel = part("#hint");
let number = 0;
/** Drills in a row that were done with no wrong mark and no help. */
let streak = 0;
let waiting = 0;
let isLoading = false;

/** @param {boolean} takesFocus */
function begin(takesFocus) {
  /** @type {Marks & {hint: Hint}} */
  const { hint, ...given } = JSON.parse(part("#drill-data").textContent);
  // The position is part of no whole puzzle, so only the step is checked.
  const grid = mount(
    part("#drill [role=grid]"),
    { check: false, fade: false, mouse: storedMouse() },
    part("#drill"),
  );
  const view = new Explanation(panel, grid);
  const title = format(gettext("Drill %(number)s"), { number: ++number });
  const wanted = [...hint.black, ...hint.white];
  let isClean = true;
  startFrom(grid, given);
  const start = [...grid.board.marks];

  /** The explanation shows its cells over grey ones, and its pictures over the given marks.
   * @param {string} title */
  function explain(title, note = "") {
    startFrom(grid, given);
    grid.set({ locked: true });
    view.explain({ ...hint, title }, [[gettext("Next drill"), () => load(view)]], note);
  }

  function showAnswer() {
    clearTimeout(waiting);
    streak = 0;
    explain(hint.title);
  }

  function ask(text = hint.look_text, /** @type {number[]} */ wrong = []) {
    const left = wanted.filter((cell) => grid.board.marks[cell] === "grey").length;
    const note = left
      ? format(
          ngettext("Mark %(count)s cell, black or white.", "Mark %(count)s cells, black or white.", left),
          { count: left },
        )
      : "";
    /** @type {Action[]} */
    const actions = [
      [gettext("Show me"), showAnswer],
      [gettext("Skip"), () => load(view)],
    ];
    const highlight = { look: hint.look, wrong };
    view.show({ title, text, note, actions, highlight }, panel.contains(document.activeElement));
  }

  function judge() {
    const { marks } = grid.board;
    const wrong = wanted.filter((cell) => marks[cell] === (hint.black.includes(cell) ? "white" : "black"));
    const stray = [...marks.keys()].filter((cell) => marks[cell] !== start[cell] && !wanted.includes(cell));
    if (wrong.length) {
      isClean = false;
      return ask(gettext("Not that colour. Look again."), wrong);
    }
    if (wanted.some((cell) => marks[cell] === "grey")) {
      if (!stray.length) return ask();
      return ask(gettext("This step is about other cells than the one in red."), [stray[0]]);
    }
    streak = isClean && !stray.length ? streak + 1 : 0;
    const note = streak > 1 ? format(gettext("%(count)s in a row."), { count: streak }) : "";
    explain(gettext("Correct"), note);
    panel.dataset.tone = "solved";
  }

  grid.onStroke = (stroke) => {
    if (!cellsOf(stroke).length) return;
    clearTimeout(waiting);
    const mayBePassing = stroke.black?.some((cell) => !hint.black.includes(cell));
    if (mayBePassing) waiting = setTimeout(judge, PATIENCE_MS);
    else judge();
  };
  delete panel.dataset.tone;
  ask();
  if (takesFocus) grid.cells[hint.look[0]].focus({ preventScroll: true });
}

/** The page itself has a new drill at each request. @param {Explanation} view */
async function load(view) {
  if (isLoading) return;
  isLoading = true;
  clearTimeout(waiting);
  const page = await fetch(location.pathname, { signal: AbortSignal.timeout(15_000) })
    .then((reply) => reply.text())
    .catch(() => "");
  isLoading = false;
  const drill = new DOMParser().parseFromString(page, "text/html").querySelector("#drill");
  if (drill) {
    part("#drill").replaceWith(drill);
    return begin(true);
  }
  const text = page
    ? gettext("The site is busy. Try again in a moment.")
    : gettext("There is no connection.");
  view.show({ title: gettext("No new drill"), text, actions: [[gettext("Try again"), () => load(view)]] });
}

begin(false);
