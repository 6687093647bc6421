// What the solver says about the draft, in words and on the grid.
/** @import { Draft } from "./draft.js" */
/** @import { Scene } from "./surface.js" */
import { format, gettext, joinSentences, ngettext } from "../language.js";
import { make, part, write } from "../site/parts.js";
import { asPuzzle, BLANK, isPlace, isSameSize } from "./draft.js";
import { ask } from "./server.js";
import { Steps } from "./steps.js";

/** @typedef {{black: number[], white: number[], left: number, stall: number[], is_open: boolean, is_complete: boolean,
 *   next: {name: string, level: string} | null}} Reach */
/** @typedef {{solutions: number | null, black: number[], white: number[], differing: number[], clash: number[],
 *   is_complete: boolean, needs_locks: boolean, logic?: Reach}} Analysis */
/** @typedef {{label: string | null, spare: number[] | null, checks: {text: string, met: boolean | null}[]}} Grading */

/** Grading is slower, so it waits until the typing has stopped. */
const GRADE_AFTER_MS = 400;
/** Refusals that asking again would not change. */
const FINAL = ["released", "bad_request"];

/** @param {string} sentence @param {number} count */
const counted = (sentence, count) => format(sentence, { count });

/** @param {string} text */
const showSentence = (text) => write(part("#verdict span"), text);

/** A heading and a sentence. @param {Draft} draft @param {Analysis} found */
function describe(draft, { solutions, differing, clash, is_complete, needs_locks }) {
  const blanks = draft.cells.filter((text) => text === BLANK).length;
  const late = gettext("The time for checking ran out, so some cells are not known.");
  if (!draft.cells.some(Boolean))
    return [gettext("An empty grid"), gettext("Choose a cell, then its numbers.")];
  if (solutions === null) return [gettext("Not decided"), late];
  if (solutions === 0) {
    const n = clash.length;
    if (clash.some((cell) => !isPlace(draft.cells[cell])))
      return [gettext("No solution"), gettext("The cells in red cannot all stay as they are.")];
    const sentence = is_complete
      ? ngettext("%(count)s clue cannot be met.", "%(count)s clues clash.", n)
      : ngettext(
          "%(count)s clue cannot be met.",
          "%(count)s clues clash. The time ran out in looking for fewer.",
          n,
        );
    return [gettext("No solution"), n ? counted(sentence, n) : ""];
  }
  if (solutions > 1) {
    const n = differing.length;
    const sentence = ngettext("They differ in %(count)s cell.", "They differ in %(count)s cells.", n);
    return [gettext("Several solutions"), is_complete ? counted(sentence, n) : late];
  }
  if (needs_locks)
    return [gettext("One wall fits"), gettext("A solver sees no locks, so it needs more clues.")];
  const sentence = ngettext(
    "%(count)s place still needs numbers.",
    "%(count)s places still need numbers.",
    blanks,
  );
  return [gettext("One solution"), blanks ? counted(sentence, blanks) : ""];
}

/** @param {Reach} reach @param {boolean} hasLocks */
function describeReach({ black, white, left, stall, next, is_open, is_complete }, hasLocks) {
  const count = black.length + white.length;
  if (!left) return gettext("Logic of this level decides every cell.");
  const far = ngettext(
    "Logic of this level decides %(count)s cell of %(all)s.",
    "Logic of this level decides %(count)s cells of %(all)s.",
    count,
  );
  return joinSentences(
    format(far, { count, all: count + left }),
    is_complete
      ? stall.length > 0 && gettext("It stalls at the outlined cells.")
      : gettext("Then the time ran out."),
    !!next && format(gettext("A harder step would go on: %(name)s (%(level)s)."), next),
    is_open && gettext("Only another clue can help."),
    (!is_open || hasLocks) && gettext("A small tile is a cell that is fixed, but not reached."),
  );
}

/** @param {Draft} draft @param {Analysis} found @returns {Scene} */
function sceneOf(draft, { black, white, differing, clash, logic }) {
  if (logic) return { ...logic, highlight: { look: logic.stall, black, white }, isSolvers: true };
  // Outlining nearly the whole grid would say nothing.
  const look = differing.length < draft.cells.length / 2 ? differing : [];
  return { black, white, highlight: { look, wrong: clash } };
}

export class Findings {
  /** Of the draft as it is now. @type {Analysis | null} */ analysis = null;
  /** @type {Scene} */ #scene = {};
  /** @type {Draft | null} */ #draft = null;
  #asked = "";
  #isAsking = false;
  #steps;
  #onChange;

  /** @param {() => void} onChange called when the scene has changed */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#steps = new Steps(onChange);
    part("#retry").addEventListener("click", () => this.#analyse());
    addEventListener("online", () => this.analysis || this.#analyse());
  }

  get scene() {
    return this.#steps.scene ?? this.#scene;
  }

  /** The black cells, if the clues alone have one solution. */
  get solution() {
    return this.analysis?.solutions === 1 && !this.analysis.needs_locks ? this.analysis.black : null;
  }

  /** The last answer stays on the grid until the next comes, so that it does not flicker. @param {Draft} draft */
  follow(draft) {
    const before = this.#draft;
    const puzzle = JSON.stringify([asPuzzle(draft), draft.level]);
    this.#draft = draft;
    if (puzzle === this.#asked) return;
    if (!before || !isSameSize(before, draft)) this.#scene = {};
    this.#asked = puzzle;
    this.analysis = null;
    this.#steps.reset(draft);
    part("#review").hidden = true;
    this.#analyse();
  }

  /** One request at a time: changes made meanwhile are sent together when it is back. */
  async #analyse() {
    const [draft, asked] = [this.#draft, this.#asked];
    if (this.#isAsking || !draft) return;
    this.#isAsking = true;
    part("#verdict").setAttribute("aria-busy", "true");
    const {
      reply,
      problem = "",
      code = "",
    } = await ask("analyse", draft, { level: draft.level }, showSentence);
    this.#isAsking = false;
    if (asked !== this.#asked) return void this.#analyse();
    /** @type {Analysis | undefined} */
    const found = reply;
    const [heading, sentence] = found ? describe(draft, found) : [gettext("Not checked"), problem];
    write(part("#verdict strong"), heading);
    showSentence(sentence);
    part("#verdict").setAttribute("aria-busy", "false");
    part("#verdict").dataset.solutions = String(found?.needs_locks ? 2 : found?.solutions);
    part("#retry").hidden = found ? found.is_complete : FINAL.includes(code);
    this.analysis = found ?? null;
    const isPuzzle = !!this.solution && !draft.cells.includes(BLANK);
    part("#finishing").hidden = isPuzzle && !found?.logic?.left;
    const legend = gettext(
      "Black and dotted cells are the same in every solution. Grey cells are still open.",
    );
    const hasLocks = draft.cells.some((text) => text && !isPlace(text));
    write(part("#reach"), found?.logic ? describeReach(found.logic, hasLocks) : legend);
    this.#scene = found ? sceneOf(draft, found) : {};
    this.#onChange();
    if (isPuzzle) setTimeout(() => this.analysis === found && this.#grade(draft), GRADE_AFTER_MS);
  }

  /** @param {Draft} draft */
  async #grade(draft) {
    const found = this.analysis;
    const showIfCurrent = (/** @type {string} */ text) => this.analysis === found && showSentence(text);
    const { reply, problem = "" } = await ask("grade", draft, {}, showIfCurrent);
    if (this.analysis !== found) return;
    part("#retry").hidden = !!reply?.label && !!reply.spare;
    if (!reply) return showSentence(problem);
    const { label, spare, checks } = /** @type {Grading} */ (reply);
    const level = label
      ? format(gettext("Its level is %(level)s."), { level: label })
      : gettext("Not graded in time");
    showSentence(level);
    write(part("#spare"), describeSpare(spare));
    part("#checks").replaceChildren(...checks.map(checkItem));
    part("#review").hidden = false;
    this.#scene = { ...this.#scene, spare: spare ?? [] };
    this.#onChange();
  }
}

/** @param {number[] | null} spare */
function describeSpare(spare) {
  if (!spare) return gettext("The time ran out in looking for clues that are not needed.");
  if (!spare.length) return gettext("Every clue is needed.");
  const sentence = ngettext(
    "%(count)s clue is not needed. It is crossed out.",
    "%(count)s clues are crossed out. Any one of them can go.",
    spare.length,
  );
  return counted(sentence, spare.length);
}

/** @param {Grading["checks"][number]} check */
function checkItem({ text, met }) {
  const item = make("li", text);
  item.dataset.met = String(met);
  if (met !== null) item.prepend(make("span", `${met ? gettext("Yes:") : gettext("No:")} `, "unseen"));
  return item;
}
