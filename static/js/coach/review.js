// The review page: the solve at any moment, its stalls and wrong marks, and trying again from there.
/** @import { Stroke } from "../grid/board.js" */
/** @import { Action, Hint } from "./explanation.js" */
/** @import { Marks } from "./positions.js" */
/** @typedef {{start: number, marks: Marks, hint: Hint | null, note: string}} Stall */
/** @typedef {{start: number, marks: Marks, before: Marks, cells: number[], text: string}} Wrong */
import { mount } from "../grid/mount.js";
import { format, gettext } from "../language.js";
import { storedMouse } from "../play/settings.js";
import { duration } from "../play/timer.js";
import { part, prefersStillness } from "../site/parts.js";
import { Explanation } from "./explanation.js";
import { startFrom } from "./positions.js";

/** @type {{strokes: (Stroke & {at: number})[], stalls: Stall[], wrong: Wrong[]}} */
const { strokes, stalls, wrong } = JSON.parse(part("#review-data").textContent);
const grid = mount(part("[role=grid]"), { locked: true, mouse: storedMouse() }, part(".review"));
const view = new Explanation(part("#hint"), grid);
const slider = /** @type {HTMLInputElement} */ (part("#time"));
/** @type {NodeListOf<HTMLElement>} */
const buttons = document.querySelectorAll(".moments button");

/** @param {number} ms @param {HTMLElement} [chosen] the moment's button */
function goTo(ms, chosen) {
  slider.valueAsNumber = ms;
  slider.setAttribute("aria-valuetext", duration(ms / 1000));
  for (const button of buttons) button.setAttribute("aria-current", String(button === chosen));
  grid.set({ locked: true, solved: false });
}

/** @param {Marks} marks @param {() => void} back @returns {Action} */
const tryAction = (marks, back) => [gettext("Try from here"), () => tryFrom(marks, back)];

/** @param {Marks} marks @param {() => void} back */
function tryFrom(marks, back) {
  startFrom(grid, marks);
  grid.set({ locked: false });
  /** @type {Action} */
  const leave = [gettext("Back to the review"), back];
  view.show({
    title: gettext("Your turn"),
    text: gettext("Carry on from this position. Nothing here is timed, scored or saved."),
    actions: [leave, [gettext("Undo"), () => grid.play("undo")]],
  });
  grid.cells[grid.cursor].focus({ preventScroll: true });
  grid.onStroke = () => {
    if (!grid.isSolved) return;
    grid.set({ locked: true, solved: true });
    view.show({ title: gettext("Solved"), text: gettext("You found the way from there."), actions: [leave] });
  };
}

/** @param {number} ms @param {boolean} takesFocus */
function showTime(ms, takesFocus) {
  goTo(ms);
  grid.load(strokes.filter(({ at }) => at <= ms));
  const kept = grid.board.keptMarks;
  const [black, white] = ["black", "white"].map((mark) =>
    [...kept.keys()].filter((cell) => kept[cell] === mark),
  );
  const isSolved = grid.isSolved;
  grid.set({ solved: isSolved });
  view.show(
    {
      title: format(gettext("At %(time)s"), { time: duration(ms / 1000) }),
      text: gettext("Move along the timeline to see your grid at any moment."),
      actions: isSolved ? [] : [tryAction({ black, white }, () => showTime(ms, true))],
    },
    takesFocus,
  );
}

/** @param {number} place */
function showStall(place, takesFocus = true) {
  const { start, marks, hint, note } = stalls[place];
  goTo(start, part(`[data-stall="${place}"]`));
  startFrom(grid, marks);
  const actions = [tryAction(marks, () => showStall(place))];
  if (hint) return view.explain(hint, actions, note, takesFocus);
  const text = gettext("No step could be found from this position.");
  view.show({ title: gettext("No short step"), text, note, actions }, takesFocus);
}

/** @param {number} place */
function showWrong(place) {
  const { start, marks, before, cells, text } = wrong[place];
  goTo(start, part(`[data-wrong="${place}"]`));
  startFrom(grid, marks);
  view.show({
    title: gettext("A mistake"),
    text,
    actions: [tryAction(before, () => showWrong(place))],
    highlight: { wrong: cells, look: cells },
  });
}

view.onShow = () => {
  const stage = part("#stage");
  if (stage.getBoundingClientRect().top < 0 || view.panel.getBoundingClientRect().bottom > innerHeight)
    stage.scrollIntoView({ behavior: prefersStillness() ? "instant" : "smooth" });
};
slider.addEventListener("input", () => showTime(slider.valueAsNumber, false));
// The slider counts milliseconds, so its own arrow keys would hardly move. These go stroke by stroke.
slider.addEventListener("keydown", (event) => {
  const times = [0, ...strokes.map(({ at }) => at)];
  const now = slider.valueAsNumber;
  const nearest = { ArrowRight: times.find((at) => at > now), ArrowLeft: times.findLast((at) => at < now) };
  const next = nearest[/** @type {keyof typeof nearest} */ (event.key)];
  if (next === undefined) return;
  event.preventDefault();
  showTime(next, false);
});
for (const button of buttons) {
  const { stall, wrong } = button.dataset;
  button.addEventListener("click", () => (stall ? showStall(Number(stall)) : showWrong(Number(wrong))));
}
if (stalls.length) showStall(0, false);
else showTime(Number(slider.max), false);
