/** @import { GridWidget } from "../grid/mount.js" */
import { gettext } from "../language.js";
import { part } from "../site/parts.js";

const FINGER_PX = 44;

/** The Zoom button, and one-finger panning whenever the grid is larger than its view, as after a pinch.
 * @param {Pick<GridWidget, "element" | "cells" | "cursor">} grid @param {(text: string) => void} say */
export function useZoom(grid, say) {
  const stage = part("#stage");
  const frame = part(".board", stage);
  const button = document.getElementById("zoom");
  let isZoomed = false;
  let width = document.documentElement.clientWidth;

  function allowPanning() {
    const view = visualViewport;
    const { offsetWidth, offsetHeight } = grid.element;
    const isPinched = !!view && view.scale > 1.05 && (offsetWidth > view.width || offsetHeight > view.height);
    grid.element.classList.toggle("pans", isZoomed || isPinched);
  }

  /** @param {boolean} wanted */
  function zoom(wanted) {
    isZoomed = wanted;
    const cell = grid.cells[grid.cursor];
    const size = Math.max(FINGER_PX, cell.offsetWidth * 1.5);
    frame.style.cssText = wanted ? `height: ${grid.element.offsetHeight}px; --smallest-cell: ${size}px` : "";
    stage.classList.toggle("zoomed", wanted);
    button?.setAttribute("aria-pressed", String(wanted));
    const [from, to] = [frame, cell].map((element) => element.getBoundingClientRect());
    frame.scrollBy(to.x - from.x + (size - from.width) / 2, to.y - from.y + (size - from.height) / 2);
    allowPanning();
    const isTouch = matchMedia("(pointer: coarse)").matches;
    say(wanted && isTouch ? gettext("Drag to move. Hold, then drag, to mark several.") : "");
  }

  button?.addEventListener("click", () => zoom(!isZoomed));
  visualViewport?.addEventListener("resize", () => {
    if (isZoomed && document.documentElement.clientWidth !== width) zoom(false);
    width = document.documentElement.clientWidth;
    allowPanning();
  });
  return () => isZoomed && zoom(false);
}
