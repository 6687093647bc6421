// One position: the player's marks, help with it, and the verdict.
/** @import { Action, Content, Hint } from "../coach/explanation.js" */
/** @import { Refusal } from "../play/api.js" */
/** @import { Exercise, Reply } from "./server.js" */
/** `onReply` hears every reply first, and returns whether it has dealt with it. `onward` gives the ways to go on.
 * @typedef {{onReply: (reply: Reply) => boolean, onward: () => Action[], isSprint: boolean}} Series */
import { Explanation } from "../coach/explanation.js";
import { places, startFrom } from "../coach/positions.js";
import { changesOf } from "../grid/board.js";
import { mount } from "../grid/mount.js";
import { format, gettext, joinSentences, ngettext } from "../language.js";
import { storedMouse } from "../play/settings.js";
import { make, part, reveal } from "../site/parts.js";
import { ask } from "./server.js";

const [NAME, PLACE, ANSWER] = [1, 2, 3];

export class Position {
  #panel = part("#hint");
  /** The last request. @type {Promise<Reply | Refusal> | undefined} */ sending;
  /** @type {Reply["look"]} */ #look = null;

  /** In a sprint, `news` of the last answer is the title. @param {Exercise} exercise @param {Series} series */
  constructor(exercise, series, news = "") {
    this.title = news || (exercise.is_own ? gettext("You were stuck here") : gettext("Find a step"));
    this.exercise = exercise;
    this.series = series;
    const stage = Object.assign(make("div", ""), { innerHTML: exercise.html });
    const hadFocus = part("main").contains(document.activeElement);
    part("#stage").replaceChildren(stage);
    part("[data-training]").classList.remove("answered");
    const given = new Set([...exercise.black, ...exercise.white]);
    this.grid = mount(part("[role=grid]", stage), { check: false, mouse: storedMouse(), given }, stage);
    this.view = new Explanation(this.#panel, this.grid);
    this.view.onShow = () => reveal(this.#panel);
    part("[data-do=undo]", stage).addEventListener("click", () => this.grid.play("undo"));
    part("[data-do=clear]", stage).addEventListener("click", () =>
      this.grid.play("mark", { grey: [...this.grid.cells.keys()].filter((cell) => !given.has(cell)) }),
    );
    startFrom(this.grid, exercise);
    this.#question("");
    reveal(this.#panel);
    if (exercise.help === PLACE) this.#send("help/", { stage: PLACE });
    if (hadFocus) this.grid.cells[this.grid.board.marks.indexOf("grey")].focus({ preventScroll: true });
  }

  get #ownMarks() {
    const { board, options } = this.grid;
    const own = [...board.marks.keys()].filter((cell) => !options.given?.has(cell));
    const { black = [], white = [] } = changesOf(own, (cell) => board.marks[cell]);
    return { black, white };
  }

  get #nextStage() {
    if (this.series.isSprint || this.#look) return ANSWER;
    return this.exercise.pattern ? PLACE : NAME;
  }

  check() {
    const marks = this.#ownMarks;
    if (marks.black.length + marks.white.length) this.#send("", marks);
    else if (!this.grid.options.locked) this.#question(gettext("Mark a cell first."));
  }

  help() {
    this.#send("help/", { stage: this.#nextStage });
  }

  /** @param {string} note */
  #question(note) {
    const { pattern } = this.exercise;
    const isTheTopic = pattern?.code === part("[data-training]").dataset.topic;
    const task = gettext("Mark a cell that you can be sure of, black or white.");
    const stages = [gettext("Name the pattern"), gettext("Show where"), gettext("Show the answer")];
    const look = this.#look;
    delete this.#panel.dataset.tone;
    this.view.show(
      {
        title: (!isTheTopic && pattern?.name) || this.title,
        text: look?.text ?? joinSentences(!isTheTopic && pattern?.sentence, task),
        note,
        actions: [
          [gettext("Check"), () => this.check()],
          [this.series.isSprint ? gettext("Pass") : stages[this.#nextStage - 1], () => this.help()],
        ],
        highlight: look ? { look: look.cells } : undefined,
      },
      this.#panel.contains(document.activeElement),
    );
  }

  /** @param {string} path @param {object} body */
  async #send(path, body) {
    if (this.grid.options.locked) return;
    const busy = (/** @type {boolean} */ isBusy) => {
      this.grid.options.locked = isBusy;
      this.#panel.querySelector(".primary")?.setAttribute("aria-busy", String(isBusy));
    };
    busy(true);
    this.sending = ask(`${this.exercise.id}/${path}`, body).catch((/** @type {Refusal} */ error) => error);
    const reply = await this.sending;
    if (!this.grid.element.isConnected) return;
    busy(false);
    if (reply instanceof Error) {
      if (reply.code !== "no_exercise") return this.#question(reply.message);
      return this.#end({ title: gettext("No position"), text: reply.message, actions: this.series.onward() });
    }
    if (this.series.onReply(reply)) return;
    if (reply.hint) return this.#verdict(reply, reply.hint, !path);
    if (!path) return this.#tooEarly();
    this.exercise.pattern = reply.pattern ?? null;
    this.#look = reply.look;
    this.#question("");
  }

  #tooEarly() {
    startFrom(this.grid, this.exercise);
    this.#question(
      gettext("That is true, but takes many more steps to prove. Find a cell that follows now."),
    );
  }

  #lock() {
    this.grid.set({ locked: true });
    part("[data-training]").classList.add("answered");
  }

  /** @param {Content} content */
  #end(content) {
    this.#lock();
    this.view.show(content);
  }

  /** @param {Reply} reply @param {Hint} hint @param {boolean} wasAnswered */
  #verdict({ wrong = [], is_before, easier, outcome }, hint, wasAnswered) {
    let again = outcome !== "solved" && gettext("This position comes back tomorrow.");
    if (outcome === "helped")
      again = gettext("With help it does not count as solved, so it comes back tomorrow.");
    if (!wrong.length) {
      const title = wasAnswered
        ? format(gettext("Correct: %(pattern)s"), { pattern: hint.title })
        : hint.title;
      const note = joinSentences(is_before && gettext("Your mark follows from this step."), again);
      if (wasAnswered) this.#panel.dataset.tone = "solved";
      return this.#explain({ ...hint, title }, note, easier);
    }
    this.#panel.dataset.tone = "fault";
    const text = ngettext("The mark in red is wrong.", "The marks in red are wrong.", wrong.length);
    this.#end({
      title: gettext("Not right"),
      text: joinSentences(text, again),
      spoken: places(this.grid, { about: wrong }),
      actions: [[gettext("Show the answer"), () => this.#explain(hint)], ...this.series.onward().slice(0, 1)],
      highlight: { wrong },
    });
  }

  /** It shows its cells over grey ones, and its pictures over the given marks.
   * @param {Hint} hint @param {Hint | null} [easier] */
  #explain(hint, note = "", easier = null) {
    if (this.#panel.dataset.tone === "fault") delete this.#panel.dataset.tone;
    startFrom(this.grid, this.exercise);
    this.#lock();
    const actions = this.series.onward();
    if (easier) actions.push([gettext("An easier step"), () => this.#explain(easier)]);
    this.view.explain(hint, actions, note);
  }
}
