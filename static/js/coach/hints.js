// Hints on the play page.
/** @import { GridWidget } from "../grid/mount.js" */
/** @import { Refusal, State } from "../play/api.js" */
/** @import { Saver } from "../play/saver.js" */
/** @import { Action, Content, Hint } from "./explanation.js" */
import { format, gettext, joinSentences, ngettext } from "../language.js";
import { part, prefersStillness, reveal } from "../site/parts.js";
import { dotsOf, Explanation } from "./explanation.js";

/** A reply that comes sooner needs no word of waiting. */
const SLOW_MS = 300;
/** The numbers of the columns stand above the grid. */
const NUMBERS_PX = 14;

/** @param {NonNullable<State["hint_cost"]>} cost */
function price({ points, bonus }) {
  if (points === null) {
    return bonus
      ? gettext("A new hint costs a tenth of the base score and the speed bonus.")
      : gettext("A new hint costs a tenth of the base score.");
  }
  const sentence = bonus
    ? ngettext(
        "A new hint costs %(points)s point and the speed bonus.",
        "A new hint costs %(points)s points and the speed bonus.",
        points,
      )
    : ngettext("A new hint costs %(points)s point.", "A new hint costs %(points)s points.", points);
  return format(sentence, { points });
}

/** Tells one hint from another, whatever has been marked since. @param {Hint | null | undefined} hint */
const keyOf = (hint) => (hint ? JSON.stringify([hint.technique, hint.cells, hint.black, hint.white]) : "");

/** @param {() => void} act @returns {Action} */
const retry = (act) => [gettext("Try again"), act];

/** @param {number} top */
const scroll = (top) => scrollBy({ top, behavior: prefersStillness() ? "instant" : "smooth" });

/** The hint panel: the cost, then where to look, then the reason. */
export class Hints {
  #panel = part("#hint");
  #view;
  /** The key of the hint on show, if one is. */
  #shown = "";
  #hasState = false;
  #isAsking = false;
  /** A hint was asked for and no reply came, so the server may have given it. */
  #isOwed = false;
  /** @type {Element | null} */
  #opener = null;

  /** @param {GridWidget} grid @param {Saver} saver */
  constructor(grid, saver) {
    this.grid = grid;
    this.saver = saver;
    this.#view = new Explanation(this.#panel, grid);
    this.#view.onShow = () => this.#bringIntoView();
    part("#hint-close").addEventListener("click", () => this.close());
    // An Enter that is still held down must not pay for a hint whose cost has only just appeared.
    this.#panel.addEventListener(
      "keydown",
      (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
    );
  }

  async ask() {
    if (this.#isAsking || this.grid.options.locked) return;
    if (!this.#panel.contains(document.activeElement)) this.#opener = document.activeElement;
    // Whether the last hint still stands, and what the next costs, depend on the latest marks.
    if (this.saver.attempt.journal.unsent.length || !this.saver.attempt.isOpen)
      await this.#waitFor(this.saver.sync());
    const { state } = this.saver;
    if (state?.result) return;
    if (!state) return this.#say(gettext("Hints need a connection."), [retry(() => this.ask())]);
    const hint = state.hint?.only_dots_left ? null : state.hint;
    if (hint && !hint.moved_on) return this.#view.onward ? this.#view.onward() : this.#look(hint);
    /** @type {Action} */
    const take = [gettext("Take the hint"), () => this.#take()];
    /** @type {Action} */
    const leave = [gettext("Not now"), () => this.close()];
    const cost = state.hint_cost;
    if (!cost && !state.hints && this.#panel.hasAttribute("data-timed")) {
      return this.#say(gettext("With a hint, your time will not be listed."), [take, leave]);
    }
    const isPaidFor = hint?.contradicted && !this.grid.board.trials.length;
    if (!cost || (cost.points === 0 && !cost.bonus) || isPaidFor) return this.#take();
    if (hint) {
      const text = gettext("Your last hint still holds. A new one is given only if a mark is wrong.");
      return this.#say(joinSentences(text, price(cost)), [
        take,
        [gettext("See the last one"), () => this.#look(hint)],
      ]);
    }
    const more = state.hints
      ? gettext("One that you have had before is free.")
      : gettext("It shows where to look and then, if you like, why.");
    this.#say(joinSentences(price(cost), more), [take, leave]);
  }

  /** @param {State} state */
  applyState(state) {
    const { hint } = state;
    if (state.result || (this.#shown && this.#shown !== keyOf(hint))) this.close();
    else if (!this.#hasState || (this.#isOwed && !hint?.moved_on)) this.#resume();
    this.#hasState = true;
  }

  /** Shows the hint that is paid for and not yet acted on, if there is one. */
  #resume() {
    const hint = this.saver.state?.hint;
    if (hint && !hint.contradicted && !hint.only_dots_left) this.#look(hint, "", false);
  }

  close() {
    this.#isOwed = false;
    if (this.#panel.hidden) return;
    if (this.#panel.contains(document.activeElement)) {
      const opener = this.#opener === part("#ask") ? part("#ask") : this.grid.cells[this.grid.cursor];
      opener.focus({ preventScroll: true });
      scroll(Math.min(0, part("#stage").getBoundingClientRect().top - 4));
    }
    this.#shown = "";
    this.#view.hide();
  }

  /** @param {Promise<unknown>} reply */
  async #waitFor(reply) {
    this.#isAsking = true;
    const slow = setTimeout(() => this.#say(gettext("Waiting for the server…")), SLOW_MS);
    try {
      await reply;
    } finally {
      clearTimeout(slow);
      this.#isAsking = false;
    }
  }

  async #take() {
    if (this.#isAsking) return;
    const before = this.saver.state;
    this.#isOwed = false;
    this.#shown = "";
    try {
      await this.#waitFor(this.saver.askForHint());
    } catch (error) {
      return this.#failed(/** @type {Refusal} */ (error));
    }
    const { state } = this.saver;
    if (!state?.hint) return this.close();
    let note = "";
    if (state.hint_cost && state.hints === before?.hints)
      note = gettext("Free: you have paid for this already.");
    else if (before?.hint_cost?.points === 0)
      note = gettext("Free: you always keep a tenth of the base score.");
    this.#look(state.hint, note);
  }

  /** @param {Refusal} refusal */
  #failed({ code, message }) {
    if (this.saver.state?.result) return;
    if (code === "no_hint") return this.#show({ title: gettext("No hint"), text: message });
    const note = gettext("The hint has not arrived. Asking again will not charge you twice.");
    this.#show({ title: gettext("Hint"), text: message, note, actions: [retry(() => this.#take())] });
    this.#isOwed = true;
  }

  /** @param {Hint} hint */
  #look(hint, note = "", wasAsked = true) {
    const onward = () => (hint.technique === "mistake" ? this.#mistake(hint) : this.#reason(hint));
    let label = gettext("Show why");
    if (hint.technique === "mistake") label = gettext("Show the mistake");
    if (hint.technique === "Reveal") label = gettext("Reveal it");
    this.#view.show(
      {
        title: gettext("Hint · Where to look"),
        text: hint.look_text,
        note: joinSentences(this.#trialNote() || note, this.#dotsNote(hint)),
        actions: [[label, onward]],
        highlight: { look: hint.look, dots: dotsOf(hint) },
      },
      wasAsked,
    );
    this.#view.onward = onward;
    this.#shown = keyOf(hint);
    this.#isOwed = false;
  }

  /** @param {Hint} hint */
  #reason(hint) {
    const { black, white } = hint;
    const note = this.#trialNote();
    const drop = () => {
      for (const _ of this.grid.board.trials) this.grid.play("drop");
      this.#reason(hint);
    };
    const label = black.length + white.length > 1 ? gettext("Mark them") : gettext("Mark it");
    /** @type {Action} */
    const action = note
      ? [gettext("Drop the trial"), drop]
      : [label, () => this.#play("mark", { black, white: [...white, ...dotsOf(hint)] })];
    this.#view.explain(hint, [action], note);
  }

  /** @param {Hint} hint */
  #mistake({ title, text, cells, rewind }) {
    this.#view.show({
      title,
      text,
      actions: [
        [gettext("Rewind to before it"), () => this.#play("rewind", {}, rewind)],
        [gettext("I’ll fix it"), () => this.close()],
      ],
      highlight: { wrong: cells, look: cells },
    });
  }

  /** @param {Parameters<GridWidget["play"]>} move */
  #play(...move) {
    this.close();
    this.grid.play(...move);
  }

  /** @param {Hint} hint */
  #dotsNote(hint) {
    const isMissing = dotsOf(hint).some((cell) => this.grid.board.keptMarks[cell] === "grey");
    return isMissing && gettext("The blue rings are dots that follow at once. They are free.");
  }

  #trialNote() {
    const { keptMarks, marks } = this.grid.board;
    const hasMarks = keptMarks.some((mark, cell) => mark !== marks[cell]);
    return hasMarks ? gettext("This hint ignores your trial marks.") : "";
  }

  /** @param {string} text @param {Action[]} actions */
  #say(text, actions = []) {
    this.#show({ title: gettext("Hint"), text, actions });
  }

  /** Shows something other than a hint. @param {Content} content */
  #show(content) {
    this.#shown = "";
    this.#view.show(content);
  }

  /** Scrolls the panel into view, as far as leaves the hint's cells in view too, and all the grid if it can. */
  #bringIntoView() {
    const { look = [], black = [], white = [] } = this.grid.options.highlight;
    const first = this.grid.cells[Math.min(...look, ...black, ...white)];
    if (this.grid.element.classList.contains("pans"))
      first?.scrollIntoView({ block: "nearest", inline: "center" });
    if (!first) return reveal(this.#panel);
    const { top, height } = first.getBoundingClientRect();
    const above = part("#stage").getBoundingClientRect().top;
    const below = this.#panel.getBoundingClientRect().bottom + 8 - innerHeight;
    const spare = Math.max(top - height, Math.min(top, above)) - 4;
    scroll(Math.min(Math.max(below, Math.min(0, above - NUMBERS_PX)), spare));
  }
}
