// The solve path, a step at a time.
/** @import { Draft } from "./draft.js" */
/** @import { Scene } from "./surface.js" */
import { format, gettext } from "../language.js";
import { part, write } from "../site/parts.js";
import { isPlace } from "./draft.js";
import { ask, progressAfter } from "./server.js";

/** @typedef {{level: string, title: string, text: string, look: number[], black: number[], white: number[]}} PathStep */

export class Steps {
  /** @type {PathStep[]} */ #steps = [];
  /** @type {Draft | null} */ #draft = null;
  #isWhole = true;
  #slider = /** @type {HTMLInputElement} */ (part("#step"));
  #progress = progressAfter(part("#show-steps"));
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    part("#show-steps").addEventListener("click", () => this.#open());
    part("#close-steps").addEventListener("click", () => {
      this.reset(this.#draft);
      onChange();
      part("#show-steps").focus();
    });
    this.#slider.addEventListener("input", () => this.#show());
    part("#step-back").addEventListener("click", () => this.#move(-1));
    part("#step-on").addEventListener("click", () => this.#move(1));
  }

  /** The marks before the step on show, and what it decides. @returns {Scene | null} */
  get scene() {
    const place = this.#slider.valueAsNumber - 1;
    if (!this.#steps[place]) return null;
    const before = this.#steps.slice(0, place);
    const [black, white] = [before.flatMap((step) => step.black), before.flatMap((step) => step.white)];
    return { black, white, highlight: { ...this.#steps[place], isNumbered: true }, isSolvers: true };
  }

  /** @param {Draft | null} draft */
  reset(draft) {
    this.#draft = draft;
    this.#steps = [];
    part("#steps").hidden = true;
    part("#keypad").hidden = false;
  }

  async #open() {
    const draft = this.#draft;
    const button = part("#show-steps");
    if (!draft || button.getAttribute("aria-disabled") === "true") return;
    button.setAttribute("aria-disabled", "true");
    const { reply, problem } = await ask("path", draft, {}, this.#progress);
    this.#progress("");
    button.setAttribute("aria-disabled", "false");
    if (draft !== this.#draft) return;
    this.#steps = reply?.steps ?? [];
    if (!this.#steps.length) return write(part("#verdict span"), problem ?? gettext("Not graded in time"));
    const decided = this.#steps.flatMap((step) => [...step.black, ...step.white]);
    this.#isWhole = decided.length === draft.cells.filter((text) => !isPlace(text)).length;
    Object.assign(this.#slider, { max: this.#steps.length, value: 1 });
    part("#steps").hidden = false;
    part("#keypad").hidden = true;
    this.#show();
    this.#slider.focus({ preventScroll: true });
    part("#editor").scrollIntoView();
  }

  /** @param {number} by */
  #move(by) {
    this.#slider.valueAsNumber += by;
    this.#show();
  }

  #show() {
    const [number, count] = [this.#slider.valueAsNumber, this.#steps.length];
    const { level, title, text } = this.#steps[number - 1];
    const heading = gettext("Step %(number)s of %(count)s: %(name)s (%(level)s)");
    write(part("#steps strong"), format(heading, { number, count, name: title, level }));
    write(part("#step-text"), text);
    part("#steps-cut").hidden = this.#isWhole || number < count;
    this.#onChange();
  }
}
