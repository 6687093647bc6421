/** @import { Gesture } from "./gestures.js" */
/** @import { GridWidget } from "./mount.js" */
import { gestureFor, perform } from "./gestures.js";

const HOLD_MS = 300;
/** A finger that moves further is not being held, however slowly it pans. */
const STILL_PX = 3;
const WOBBLE_PX = 6;
const PAN_PX = 12;
const STEPS_PER_CELL = 8;
const GLIDE_MS = 150;

/** @typedef {{x: number, y: number}} Point in cells, from the top left */
/** @typedef {{id: number, isTouch: boolean, gesture: Gesture, at: Point, hasMoved: boolean, paints: boolean,
 *   hold?: number, heldAt?: Point}} Drag */

/** Returns a function that says whether a touch lands on a page or a grid that still glides from a flick.
 * Such a touch is meant to stop it. Scrolling by a script does not count.
 * @param {AbortSignal} signal */
function watchGliding(signal) {
  let isFlicked = false;
  let scrolledAt = -Infinity;
  const scrolled = (/** @type {Event} */ event) => {
    if (isFlicked) scrolledAt = event.timeStamp;
  };
  addEventListener("scroll", scrolled, { capture: true, signal });
  visualViewport?.addEventListener("scroll", scrolled, { signal });
  // The browser cancels a pointer when it takes it for panning.
  const ended = (/** @type {Event} */ { type }) => {
    isFlicked = type === "pointercancel";
  };
  for (const type of ["pointercancel", "pointerup"]) addEventListener(type, ended, { signal });
  return (/** @type {Event} */ touch) => touch.timeStamp - scrolledAt < GLIDE_MS;
}

/** One path for mouse, pen and touch. A drag is a draft until it ends, and then one stroke.
 * On a grid with the class `pans`, a finger pans unless it taps or is first held still.
 * @param {GridWidget} grid */
export function listenToPointer(grid) {
  const { element, cells, puzzle, signal } = grid;
  /** @type {Drag | null} */
  let drag = null;
  let releasedAt = -Infinity;
  const stopsGlide = watchGliding(signal);
  /** @template {keyof WindowEventMap} K @param {K} type @param {(event: WindowEventMap[K]) => void} listener */
  const onWindow = (type, listener, capture = false) => addEventListener(type, listener, { capture, signal });
  /** @template {keyof HTMLElementEventMap} K @param {K} type @param {(event: HTMLElementEventMap[K]) => void} listener */
  const onGrid = (type, listener) => element.addEventListener(type, listener, { passive: false, signal });
  const justReleased = (/** @type {Event} */ event) => event.timeStamp - releasedAt < 50;

  /** @param {PointerEvent[]} events */
  function locate(events) {
    const first = cells[0].getBoundingClientRect();
    return events.map((event) => ({
      x: (event.clientX - first.left) / first.width,
      y: (event.clientY - first.top) / first.height,
    }));
  }

  /** @param {Drag} drag @param {Point} point */
  function visit(drag, { x, y }) {
    const cell = puzzle.step(0, Math.floor(y), Math.floor(x));
    if (puzzle.clues[cell] === "") drag.gesture.visit(cell);
  }

  /** @param {boolean} isKept */
  function end(isKept) {
    if (!drag) return;
    const { gesture, hold } = drag;
    const { length } = grid.board.log;
    drag = null;
    clearTimeout(hold);
    grid.draft = {};
    if (isKept && !grid.options.locked) gesture.finish();
    if (grid.board.log.length === length) grid.draw();
  }

  /** @param {Drag} drag */
  function paint(drag) {
    drag.paints = true;
    const draft = drag.gesture.draft();
    if (JSON.stringify(draft) === JSON.stringify(grid.draft)) return;
    grid.draft = draft;
    grid.draw();
  }

  /** @param {Drag} drag @param {Point} point */
  function awaitHold(drag, point) {
    clearTimeout(drag.hold);
    drag.heldAt = point;
    drag.hold = setTimeout(() => paint(drag), HOLD_MS);
  }

  /** In pixels. @param {Point} from @param {Point} to */
  const apart = (from, to) => Math.hypot(to.x - from.x, to.y - from.y) * cells[0].offsetWidth;

  onGrid("pointerdown", (event) => {
    const isTouch = event.pointerType === "touch";
    if (drag?.isTouch && event.pointerType === "pen") end(false); // that was the palm
    if (drag || grid.options.locked || (isTouch && !event.isPrimary) || ![0, 2].includes(event.button))
      return;
    if (event.pointerType !== "mouse" && stopsGlide(event)) return;
    const gesture = gestureFor(
      grid,
      isTouch ? "cycle" : grid.options.mouse,
      event.button === 2 || event.ctrlKey,
    );
    const [at] = locate([event]);
    /** @type {Drag} */
    const begun = { id: event.pointerId, isTouch, gesture, at, hasMoved: false, paints: false };
    drag = begun;
    visit(begun, at);
    if (event.pointerType === "mouse" || !element.classList.contains("pans")) paint(begun);
    else awaitHold(begun, at);
  });

  // On the window, so that a drag can leave the grid and a second finger can land anywhere.
  onWindow(
    "pointerdown",
    (event) => {
      if (drag && event.pointerId === drag.id) end(false); // its release was never reported
      if (drag?.isTouch && event.pointerType === "touch") end(false);
    },
    true,
  );

  onWindow("pointermove", (event) => {
    if (drag?.id !== event.pointerId) return;
    if (!event.buttons) return end(true);
    for (const to of locate([...(event.getCoalescedEvents?.() ?? []), event])) {
      const { x, y } = drag.at;
      if (!drag.paints && drag.heldAt && apart(drag.heldAt, to) > STILL_PX) awaitHold(drag, to);
      if (!drag.hasMoved && apart(drag.at, to) < (drag.paints ? WOBBLE_PX : PAN_PX)) continue;
      if (!drag.paints) return end(false);
      const steps = Math.ceil(Math.hypot(to.x - x, to.y - y) * STEPS_PER_CELL);
      for (let step = 1; step <= steps; step++) {
        visit(drag, { x: x + ((to.x - x) * step) / steps, y: y + ((to.y - y) * step) / steps });
      }
      drag.at = to;
      drag.hasMoved = true;
    }
    if (drag.paints) paint(drag);
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    onWindow(type, (event) => {
      if (drag?.id !== event.pointerId) return;
      releasedAt = event.timeStamp;
      end(type === "pointerup");
    });
  }

  onGrid("touchmove", (event) => {
    if (drag?.hold && drag.paints && event.cancelable) event.preventDefault();
  });
  // Windows opens the menu on release, which can be beyond the grid.
  onWindow("contextmenu", (event) => {
    if (event.composedPath().includes(element) || justReleased(event)) event.preventDefault();
  });

  // Screen readers and voice control click without a pointer.
  onGrid("click", (event) => {
    const cell = cells.indexOf(/** @type {HTMLElement} */ (event.target));
    if (event.detail || justReleased(event) || cell < 0) return;
    perform(grid, gestureFor(grid), cell);
  });
}
