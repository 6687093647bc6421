// The play page: joins the grid, the saver, the timer and the panels.
/** @import { Config } from "./finish.js" */

import { Hints } from "../coach/hints.js";
import { mount } from "../grid/mount.js";
import { describeTool } from "../grid/speech.js";
import { gettext } from "../language.js";
import { applyServerDay } from "../site/day.js";
import { part, reveal, write } from "../site/parts.js";
import { showAfter } from "../site/player.js";
import { connect } from "./api.js";
import { celebrate, countUp, showFinish, showWaiting } from "./finish.js";
import { useFocusView } from "./focus.js";
import { afterTheCrowd, InSet } from "./in_set.js";
import { drawProgress, fetchAhead, fetchDayAhead, markLevel, statusOnServer } from "./levels.js";
import { useOtherGrid } from "./other_grid.js";
import { Outbox } from "./outbox.js";
import { Saver } from "./saver.js";
import { useSettings } from "./settings.js";
import { useSignedOutNotice } from "./signed_out.js";
import { Timer } from "./timer.js";
import { useTools } from "./tools.js";
import { warning, warnOnLeaving, whileWaiting } from "./warnings.js";
import { useZoom } from "./zoom.js";

/** A reply that comes sooner needs no word of waiting. */
const SLOW_FINISH_MS = 1500;
/** How long the first paint may wait to learn whether the puzzle was played elsewhere. */
const OPENING_MS = 400;

/** @type {Config} */
const config = JSON.parse(part("#config").textContent);
const root = document.documentElement;
const page = part("#play");
const grid = mount(part("[role=grid]"), {}, root);
const outbox = new Outbox(root.dataset.account ?? "", config.slug, (cell) => grid.puzzle.clues[cell] === "");
const saver = new Saver(outbox, config.set?.round ? afterTheCrowd(connect(config.api)) : connect(config.api));
const timer = new Timer(saver);
const settings = useSettings(grid, config.settings, config.set?.round?.checks);
const leaveFocusView = useFocusView();
const unzoom = useZoom(grid, say);
const drawOtherGrid = useOtherGrid(grid, saver, say);
const drawTools = useTools(grid, {
  h: () => hints.ask(),
  p: () => pause(!saver.attempt.isPaused),
  f: () => part("#focus").click(),
  escape: () => (part("#hint").hidden ? leaveFocusView() : hints.close()),
});

const inSet = config.set && new InSet(config.set, saver, draw);
const followUnsent = warnOnLeaving(saver);
const hints = new Hints(grid, saver);
/** A remark that lasts until the next stroke. */
let tip = "";
/** Whether this page has had a hand in the attempt, and so has a finish to celebrate. */
let hasPlayed = false;
let hasCelebrated = false;
let isSlow = false;
let onKnown = () => {};
/** The finish panel, and what it shows. @type {{key: string, panel: HTMLElement | null}} */
let finish = { key: "", panel: null };

/** @param {string} text */
function say(text) {
  tip = text;
  draw();
}

/** What the server has said of this puzzle, where the browser lacks the grid to show for it. */
function elsewhere() {
  if (saver.attempt.isOpen || saver.state?.result || saver.attempt.after) return undefined;
  const status = statusOnServer(config.slug);
  return status === "solved" || !saver.state ? status : undefined;
}

function drawFinish() {
  const { state, earlier } = saver.attempt;
  const result = state?.result && { attempt: state.attempt, result: state.result };
  const isWaiting = !!saver.attempt.wall && (isSlow || !hasPlayed || !!saver.trouble);
  const text = isWaiting && whileWaiting(saver, elsewhere());
  const key = text || JSON.stringify([result, result ? null : earlier]);
  if (key === finish.key) return;
  finish.panel?.remove();
  finish = { key, panel: null };
  if (text) finish.panel = showWaiting(Math.floor(saver.attempt.clock.ms / 1000), state?.hints ?? 0, text);
  else if (result) finish.panel = showFinish(config, result, playAgain);
  else if (earlier) finish.panel = showFinish(config, earlier, null);
  if (!finish.panel || !hasPlayed || !(result || isWaiting)) return;

  part("h2", finish.panel).focus({ preventScroll: true });
  const lines = [...finish.panel.querySelectorAll(".finish-top :is(h2, p)")];
  grid.announce(lines.map((line) => line.textContent).join(". "));
  reveal(part(".row", finish.panel));
  if (!result) return;
  hasPlayed = false;
  countUp(finish.panel);
  document.dispatchEvent(new Event("tapa:finished"));
}

/** @param {boolean} isPaused */
function focusAfterPause(isPaused) {
  (isPaused ? part("#resume") : grid.cells[grid.cursor]).focus({ preventScroll: true });
}

/** The focus follows, also when another window has paused or resumed. @param {boolean} isPaused */
function drawPause(isPaused) {
  if (isPaused === page.classList.contains("is-paused")) return;
  const hasFocus = document.activeElement?.closest("#stage, #tools, #hint, #two-grids, #pause");
  page.classList.toggle("is-paused", isPaused);
  part("#cover").hidden = !isPaused;
  if (hasFocus) focusAfterPause(isPaused);
}

function drawGivingUp() {
  const [link, id] = [document.getElementById("give-up"), saver.state?.attempt];
  const url = link?.dataset.url?.replace("/0/", `/${id}/`);
  if (id && url && link?.getAttribute("href") !== url) link?.setAttribute("href", url);
}

function advice() {
  if (grid.options.note) return describeTool(grid.options.note);
  if (!grid.board.trials.length) return "";
  return grid.board.can("fail")
    ? gettext("“It fails” marks the flagged cell the other way.")
    : gettext("Mark the cell that you suppose.");
}

function draw() {
  const { trouble } = saver;
  const { isSolved: solved, isPaused, journal } = saver.attempt;
  const locked = solved || isPaused || !!inSet?.isTimeUp;
  if (locked !== grid.options.locked || solved !== grid.options.solved) grid.set({ locked, solved });
  const wasSolved = page.classList.contains("is-finished");
  if (page.classList.toggle("is-finished", solved) !== wasSolved)
    part("#aside").toggleAttribute("open", solved);
  if (solved && !wasSolved) document.dispatchEvent(new Event("tapa:solved"));
  if (solved) leaveFocusView();
  part("#focus").toggleAttribute("disabled", solved);
  drawPause(isPaused);
  page.dataset.saved = String(saver.attempt.isOpen && !journal.unsent.length);
  if (page.toggleAttribute("data-known", !!(saver.state || trouble || solved))) onKnown();
  if (root.dataset.account) root.toggleAttribute("data-signed-out", trouble?.code === "signed_out");
  drawOtherGrid();
  drawGivingUp();
  for (const button of ["#pause", "#ask", ".note-switch"]) part(button).toggleAttribute("disabled", locked);
  drawTools();
  timer.draw();

  if (solved && hasPlayed && !hasCelebrated) {
    hasCelebrated = true;
    tip = "";
    hints.close();
    unzoom();
    settings.countSolve();
    celebrate(grid);
  }
  drawFinish();

  const urgent = inSet?.warning || warning(saver, elsewhere());
  followUnsent();
  write(part("#status"), urgent || tip || (solved ? "" : advice()));
  part("#status").classList.toggle("urgent", !!urgent);
  if (solved || grid.board.log.length) markLevel(config.slug, solved);
  inSet?.draw();
}

/** @param {boolean} isPaused */
function pause(isPaused) {
  if (saver.attempt.isSolved || config.set?.round) return;
  saver.pause(isPaused);
  focusAfterPause(isPaused);
}

function playAgain() {
  hasPlayed = hasCelebrated = isSlow = false;
  saver.playAgain();
  grid.cells[grid.cursor].focus({ preventScroll: true });
  part("#stage").scrollIntoView({ block: "nearest" });
}

grid.onStroke = (stroke) => {
  hasPlayed = true;
  tip = stroke.kind === "clear" || stroke.kind === "rewind" ? gettext("Undo brings the marks back.") : "";
  saver.add(stroke, grid.isSolved);
  if (!saver.attempt.wall) return;
  setTimeout(() => {
    isSlow = !!saver.attempt.wall;
    draw();
  }, SLOW_FINISH_MS);
};

grid.onTool = () => say("");

saver.onStrokes = (strokes) => grid.load(strokes);
saver.onChange = draw;
saver.onPlayerChanged = () => location.reload();
saver.onState = (state) => {
  if (config.date) applyServerDay(state, state.came);
  if (state.progress) {
    drawProgress(config, state.progress, root.hasAttribute("data-loading"));
    fetchAhead(state.progress, config.slug);
  }
  if (state.progress || state.result) fetchDayAhead(state.today, state.result && config.date);
  hints.applyState(state);
  settings.applyState(state);
};
if (!drawProgress(config) && config.date)
  showAfter(new Promise((resolve) => (onKnown = () => resolve(0))), OPENING_MS);
addEventListener("pageshow", ({ persisted }) => persisted && drawProgress(config));
saver.restore();
timer.start();

part("#ask").addEventListener("click", () => hints.ask());
part("#pause").addEventListener("click", () => pause(true));
part("#resume").addEventListener("click", () => pause(false));
useSignedOutNotice();
