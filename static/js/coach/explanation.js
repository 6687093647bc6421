// The panel of templates/coach/_explanation.html, which the play page, drills and reviews share.
/** @import { GridWidget } from "../grid/mount.js" */
/** @import { Highlight } from "../grid/view.js" */
/** @typedef {{text: string, spoken?: string, cells: number[], black: number[], white: number[]}} Move */
/** @typedef {{text: string, spoken: string, fails: boolean, black: number[], white: number[],
 *   then_black: number[], then_white: number[], fault: number[]}} Picture */
/** @typedef {Move & {technique: string, title: string, pattern: string, look: number[], look_text: string,
 *   chain: Move[], pictures: Picture[], window: number[], rewind?: number,
 *   moved_on?: boolean, contradicted?: boolean}} Hint */
/** @typedef {[label: string, act: () => void]} Action */
/** The first action is the main one. `spoken` adds for a screen reader what the grid shows.
 * @typedef {{title: string, text: string, note?: string, spoken?: string, pattern?: string,
 *   figures?: HTMLElement[], actions?: Action[], highlight?: Highlight}} Content */
import { format, gettext, joinSentences } from "../language.js";
import { make, part } from "../site/parts.js";
import { figures, unbroken } from "./pictures.js";

export class Explanation {
  /** The action that leads on through a what-if, while one is on show. @type {(() => void) | null} */
  onward = null;
  onShow = () => {};

  /** @param {HTMLElement} panel @param {GridWidget} grid */
  constructor(panel, grid) {
    this.panel = panel;
    this.grid = grid;
  }

  /** @param {Content} content @param {boolean} takesFocus */
  show(content, takesFocus = true) {
    const { title, text, note = "", spoken = "", pattern, figures = [], actions = [] } = content;
    const buttons = actions.map(([label, act], place) => {
      const button = make("button", label, place ? "button small" : "button small primary");
      button.addEventListener("click", act);
      return button;
    });
    part("#hint-title").replaceChildren(pattern ? this.#link(title, pattern) : title);
    part("#hint-text").textContent = unbroken(text);
    part("#hint-spoken").textContent = spoken;
    part("#hint-note").textContent = note;
    part("#hint-pictures").replaceChildren(...figures);
    part("#hint-actions").replaceChildren(...buttons);
    this.panel.hidden = false;
    document.body.toggleAttribute("data-explained", true);
    this.onward = null;
    this.grid.set({ highlight: { ...content.highlight, isNumbered: !!content.highlight } });
    this.grid.announce(joinSentences(text, spoken, note));
    if (!takesFocus) return;
    (buttons[0] ?? this.panel).focus({ preventScroll: true });
    this.onShow();
  }

  /** A step's reason, its cells and its pictures. @param {Hint} hint @param {Action[]} actions */
  explain(hint, actions, note = "", takesFocus = true) {
    const { title, text, spoken, pattern, cells, black, white } = hint;
    const back = () => this.explain(hint, actions, note);
    /** @type {Action[]} */
    const more = hint.chain.length ? [[gettext("Step through"), () => this.#move(hint, 0, back)]] : [];
    const drawn = {
      figures: figures(this.grid.puzzle, this.grid.board.keptMarks, hint),
      highlight: { look: cells, black, white },
    };
    this.show({ title, text, note, spoken, pattern, ...drawn, actions: [...actions, ...more] }, takesFocus);
  }

  hide() {
    this.panel.hidden = true;
    this.onward = null;
    this.grid.set({ highlight: {} });
  }

  /** One move of a what-if, over those before it. @param {Hint} hint @param {number} place @param {() => void} back */
  #move(hint, place, back) {
    const { chain } = hint;
    if (!chain[place]) return back();
    const { text, spoken, cells, black, white } = chain[place];
    const moves = chain.slice(0, place + 1);
    const onward = () => this.#move(hint, place + 1, back);
    this.show({
      title: format(gettext("What if · Step %(number)s of %(count)s"), {
        number: place + 1,
        count: chain.length,
      }),
      text,
      spoken,
      actions: [
        [chain[place + 1] ? gettext("Next") : gettext("The result"), onward],
        [gettext("Back"), () => this.#move(hint, place - 1, back)],
      ],
      highlight: {
        look: [...cells, ...black, ...white],
        black: moves.flatMap((move) => move.black),
        white: moves.flatMap((move) => move.white),
        wrong: place === chain.length - 1 ? cells : [],
      },
    });
    this.onward = onward;
  }

  /** @param {string} title @param {string} pattern */
  #link(title, pattern) {
    const link = make("a", title);
    link.setAttribute("href", `${this.panel.dataset.patterns}${pattern}/`);
    return link;
  }
}
