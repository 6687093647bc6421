// The panel of templates/coach/_explanation.html, which the play page, training, reviews and walkthroughs share.
/** @import { GridWidget } from "../grid/mount.js" */
/** @import { Highlight } from "../grid/view.js" */
/** @import { Marks } from "./positions.js" */
/** @typedef {Marks & {text: string, spoken?: string, cells: number[], pictures?: Picture[]}} Move */
/** @typedef {Marks & {text: string, spoken: string, fails: boolean, then_black: number[], then_white: number[],
 *   fault: number[], look: number[], window: number[], chain: Move[]}} Picture */
/** @typedef {Move & {technique: string, title: string, pattern: string, look: number[], look_text: string,
 *   chain: Move[], pictures: Picture[], dots?: Move[], rewind?: number,
 *   moved_on?: boolean, contradicted?: boolean, only_dots_left?: boolean}} Hint */
/** @typedef {[label: string, act: () => void]} Action */
/** The first action is the main one. `spoken` adds for a screen reader what the grid shows.
 * @typedef {{title: string, text: string, note?: string, spoken?: string, pattern?: string,
 *   figures?: HTMLElement[], actions?: Action[], highlight?: Highlight, isMove?: boolean}} Content */
/** Moves to step through. They come after the faint `dots` and the supposed marks in `before`.
 * With `fails`, the last is a broken rule. `back` shows what they belong to.
 * @typedef {{name: string, moves: Move[], fails: boolean, dots: number[], before: Marks[], back: () => void}} Line */
import { marksAfter } from "../grid/board.js";
import { format, gettext, joinSentences } from "../language.js";
import { make, part } from "../site/parts.js";
import { figures, unbroken } from "./pictures.js";
import { places } from "./positions.js";

/** @param {Hint} hint */
export const dotsOf = ({ dots = [] }) => dots.flatMap(({ white }) => white);

/** @param {Marks[]} layers */
const together = (layers) => ({
  black: layers.flatMap(({ black }) => black),
  white: layers.flatMap(({ white }) => white),
});

/** The panel's own part of showing something. @param {HTMLElement} panel @param {Content} content */
export function showPanel(panel, content, takesFocus = true) {
  const { title, text, note = "", spoken = "", pattern, figures = [], actions = [] } = content;
  const buttons = actions.map(([label, act], place) => {
    const button = make("button", label, place ? "button small" : "button small primary");
    button.addEventListener("click", act);
    return button;
  });
  const link = pattern && Object.assign(make("a", title), { href: `${panel.dataset.patterns}${pattern}/` });
  part("#hint-title").replaceChildren(link || title);
  part("#hint-text").textContent = unbroken(text);
  part("#hint-spoken").textContent = spoken;
  part("#hint-note").textContent = note;
  part("#hint-pictures").replaceChildren(...figures);
  part("#hint-actions").replaceChildren(...buttons);
  panel.dataset.shows = content.isMove ? "moves" : figures.length ? "pictures" : "text";
  panel.hidden = false;
  const body = part("#hint-body");
  Object.assign(body, { scrollTop: 0, tabIndex: body.scrollHeight > body.clientHeight ? 0 : -1 });
  document.body.toggleAttribute("data-explained", true);
  if (takesFocus) (buttons[0] ?? panel).focus({ preventScroll: true });
}

export class Explanation {
  /** The action that leads on through a line of moves, while one is on show. @type {(() => void) | null} */
  onward = null;
  onShow = () => {};

  /** @param {HTMLElement} panel @param {GridWidget} grid */
  constructor(panel, grid) {
    this.panel = panel;
    this.grid = grid;
  }

  /** @param {Content} content */
  show(content, takesFocus = true) {
    this.onward = null;
    this.grid.set({ highlight: { ...content.highlight, isNumbered: !!content.highlight } });
    this.grid.announce(joinSentences(content.text, content.spoken, content.note));
    showPanel(this.panel, content, takesFocus);
    if (takesFocus) this.onShow();
  }

  /** A step's reason, its cells and its pictures. With `opened`, it begins within that picture.
   * @param {Hint} hint @param {Action[]} actions @param {Picture} [opened] */
  explain(hint, actions, note = "", takesFocus = true, opened = undefined) {
    const { title, text, spoken, pattern, cells, black, white } = hint;
    const dots = dotsOf(hint);
    const around = { dots, before: [], back: () => this.explain(hint, actions, note) };
    if (opened) return this.#openCase(hint, opened, around);
    /** @type {Action[]} */
    const more = [];
    if (hint.chain.length) {
      const line = { ...around, name: gettext("What if"), moves: hint.chain, fails: true };
      more.push([gettext("Step through"), () => this.#move(line, 0)]);
    }
    if (hint.dots?.length) {
      const line = { ...around, name: gettext("The dots"), moves: hint.dots, fails: false, dots: [] };
      more.push([gettext("Why the dots?"), () => this.#move(line, 0)]);
    }
    const drawn = { figures: this.#figures(hint, around), highlight: { look: cells, black, white, dots } };
    this.show({ title, text, note, spoken, pattern, ...drawn, actions: [...actions, ...more] }, takesFocus);
  }

  hide() {
    this.panel.hidden = true;
    this.onward = null;
    this.grid.set({ highlight: {} });
  }

  /** @param {Move} step @param {Pick<Line, "dots" | "before" | "back">} around */
  #figures(step, around) {
    const { puzzle, board } = this.grid;
    const marks = marksAfter(
      board.keptMarks,
      together([...around.before, { black: [], white: around.dots }]),
    );
    return figures(puzzle, marks, step.pictures ?? [], (picture) => this.#openCase(step, picture, around));
  }

  /** @param {Move} step @param {Picture} picture @param {Pick<Line, "dots" | "before" | "back">} around */
  #openCase(step, picture, around) {
    const { black, white, fails, chain } = picture;
    const pictures = step.pictures ?? [];
    const text = gettext("Suppose that the outlined cells are as shown.");
    const moves = [{ text, spoken: places(this.grid, picture), cells: [], black, white }, ...chain];
    if (!fails) {
      const text = gettext("So this case gives the outlined cells too.");
      moves.push({ text, spoken: step.spoken, cells: [...step.black, ...step.white], black: [], white: [] });
    }
    const name = format(gettext("Case %(number)s of %(count)s"), {
      number: pictures.indexOf(picture) + 1,
      count: pictures.length,
    });
    this.#move({ ...around, name, moves, fails }, 0);
  }

  /** One move, over those before it. @param {Line} line @param {number} place */
  #move(line, place) {
    const { name, moves, fails, dots, back } = line;
    const move = moves[place];
    if (!move) return back();
    const before = [...line.before, ...moves.slice(0, place)];
    const [isLast, onward] = [place === moves.length - 1, () => this.#move(line, place + 1)];
    const counted = format(gettext("Step %(number)s of %(count)s"), {
      number: place + 1,
      count: moves.length,
    });
    /** @type {Action[]} */
    const actions = [
      [isLast ? gettext("Done") : gettext("Next"), onward],
      [gettext("Back"), () => this.#move(line, place - 1)],
    ];
    if (!isLast) actions.push([gettext("Done"), back]);
    this.show({
      title: `${name} · ${counted}`,
      text: move.text,
      spoken: move.spoken,
      figures: this.#figures(move, { dots, before, back: () => this.#move(line, place) }),
      actions,
      isMove: true,
      highlight: {
        look: [...move.cells, ...move.black, ...move.white],
        ...together([...before, move]),
        dots,
        wrong: fails && isLast ? move.cells : [],
      },
    });
    this.onward = onward;
  }
}
