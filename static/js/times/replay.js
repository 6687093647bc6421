/** @import { Stroke } from "../grid/board.js" */
import { cellsOf } from "../grid/board.js";
import { mount } from "../grid/mount.js";
import { format, gettext } from "../language.js";
import { duration } from "../play/timer.js";
import { part, prefersStillness, write } from "../site/parts.js";

/** @type {{ms: number, strokes: (Stroke & {at: number})[]}} */
const { ms, strokes } = JSON.parse(part("#replay").textContent);
const grid = mount(part("[role=grid]"), { locked: true });
const position = /** @type {HTMLInputElement} */ (part("#position"));
const playLabel = part("#play").getAttribute("aria-label") ?? "";

let now = 0;
/** The next animation frame, or 0 while paused. */
let frame = 0;

/** @param {number} time @param {number} count the strokes to show, by default those made by then */
function show(time, count = strokes.findLastIndex((stroke) => stroke.at <= time) + 1) {
  now = time;
  position.valueAsNumber = time;
  const move = format(gettext("Move %(number)s of %(total)s"), { number: count, total: strokes.length });
  position.setAttribute("aria-valuetext", `${duration(time / 1000)} · ${move}`);
  write(part("#stroke"), move);
  part("#elapsed").textContent = duration(time / 1000);
  const shown = grid.board.log.length;
  if (count === shown) return;
  if (count < shown) grid.load(strokes.slice(0, count));
  else for (const stroke of strokes.slice(shown, count)) grid.board.apply(stroke);
  const solved = count === strokes.length;
  grid.set({ solved, highlight: { look: solved || !count ? [] : cellsOf(strokes[count - 1]) } });
}

/** @param {boolean} isPlaying */
function showPlaying(isPlaying) {
  part("#play").dataset.playing = String(isPlaying);
  part("#play").setAttribute("aria-label", isPlaying ? gettext("Pause") : playLabel);
}

function pause() {
  cancelAnimationFrame(frame);
  frame = 0;
  showPlaying(false);
}

function play() {
  if (grid.board.log.length === strokes.length) show(0, 0);
  showPlaying(true);
  let last = performance.now();
  const advance = () => {
    const speed = /** @type {HTMLInputElement} */ (document.querySelector("[name=speed]:checked")).value;
    // A hidden tab gets no frames, and should not skip to the end on its return.
    const passed = Math.min(performance.now() - last, 250);
    last = performance.now();
    show(Math.min(ms, now + passed * Number(speed)));
    if (now < ms) frame = requestAnimationFrame(advance);
    else pause();
  };
  frame = requestAnimationFrame(advance);
}

/** @param {number} by */
function step(by) {
  pause();
  const count = Math.max(0, Math.min(strokes.length, grid.board.log.length + by));
  show(strokes[count - 1]?.at ?? 0, count);
}

/** A slider's own arrow keys would move it by one millisecond. @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

part("#play").addEventListener("click", () => (frame ? pause() : play()));
part("#back").addEventListener("click", () => step(-1));
part("#forward").addEventListener("click", () => step(1));
position.addEventListener("input", () => {
  pause();
  show(position.valueAsNumber);
});
position.addEventListener("keydown", (event) => {
  if (!STEPS[event.key] || event.altKey || event.metaKey) return;
  event.preventDefault();
  step(STEPS[event.key]);
});

show(0, 0);
if (!prefersStillness()) play();
