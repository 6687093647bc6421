// The clues that could stand in the selected cell, and the choice of clues to suggest and to finish with.
/** @import { Draft } from "./draft.js" */
import { format, gettext, ngettext } from "../language.js";
import { make, part, write } from "../site/parts.js";
import { asPuzzle } from "./draft.js";
import { ask, config } from "./server.js";

/** @typedef {{clue: string, gain: number, left: number}} Suggestion */

/** On the way to a cell, the arrow keys pass others. */
const AFTER_MS = 150;

/** @param {string} clue */
const spelled = (clue) => [...clue].join(" ");

/** @param {Draft} draft */
const offeredFor = (draft) => config.choices[draft.rules]?.split(" ") ?? [];

/** What a setter has asked of suggestions and of finishing. @param {Draft} draft */
export const wishes = (draft) => ({
  symmetry: draft.symmetry,
  level: draft.level,
  choices: draft.choices.filter((clue) => offeredFor(draft).includes(clue)),
});

/** Returns a function that draws the boxes. @param {(choices: string[]) => void} onChange */
export function useChoices(onChange) {
  const list = part("#choices");
  const boxes = () => [...list.querySelectorAll("input")];
  list.addEventListener("change", () => onChange(boxes().flatMap((box) => (box.checked ? box.value : []))));
  return (/** @type {Draft} */ draft) => {
    if (list.dataset.rules !== draft.rules) {
      list.dataset.rules = draft.rules;
      const labels = offeredFor(draft).map((value) => {
        const label = make("label", spelled(value), "button small");
        label.prepend(Object.assign(document.createElement("input"), { type: "checkbox", value }));
        return label;
      });
      list.replaceChildren(...labels);
    }
    for (const box of boxes()) box.checked = draft.choices.includes(box.value);
    const count = wishes(draft).choices.length;
    write(part("#choice-count"), count ? `(${count})` : "");
  };
}

export class Suggestions {
  #panel = /** @type {HTMLDetailsElement} */ (part("#suggesting"));
  /** @type {{draft: Draft, cell: number, key: string} | null} */ #wanted = null;
  #shown = "";
  #isAsking = false;
  #timer = 0;
  #onChoose;

  /** @param {(cell: number, clue: string) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
    this.#panel.addEventListener("toggle", () => this.#ask());
    addEventListener("online", () => this.#ask());
  }

  /** @param {Draft} draft @param {number} cell */
  follow(draft, cell) {
    // What the cell holds makes no difference, so the list stays while its clues are tried.
    const emptied = { ...draft, cells: draft.cells.map((text, at) => (at === cell ? "" : text)) };
    this.#wanted = { draft, cell, key: JSON.stringify([asPuzzle(emptied), wishes(draft), cell]) };
    part("#suggestions").inert = this.#wanted.key !== this.#shown;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), AFTER_MS);
  }

  /** One request at a time. */
  async #ask() {
    const wanted = this.#wanted;
    if (!wanted || !this.#panel.open || this.#isAsking || wanted.key === this.#shown) return;
    const { draft, cell, key } = wanted;
    const say = (/** @type {string} */ text) => write(part("p", this.#panel), text);
    this.#isAsking = true;
    const { reply, problem = "" } = await ask("suggest", draft, { ...wishes(draft), cell }, say);
    this.#isAsking = false;
    if (key !== this.#wanted?.key) return void this.#ask();
    this.#shown = reply ? key : "";
    /** @type {Suggestion[]} */
    const found = reply?.clues ?? [];
    part("#suggestions").replaceChildren(...found.map((each) => this.#button(cell, each)));
    part("#suggestions").inert = false;
    if (!reply) say(problem);
    else if (!reply.is_complete) say(gettext("The time ran out, so some clues may decide more."));
    else if (found.length) say(gettext("Under each clue: how many more cells logic then decides."));
    else say(gettext("No clue fits in this cell."));
  }

  /** @param {number} cell @param {Suggestion} suggestion */
  #button(cell, { clue, gain, left }) {
    const button = Object.assign(make("button", "", "button"), { type: "button" });
    button.append(make("b", spelled(clue)), make("small", left ? `+${gain}` : `+${gain} ✓`));
    const name = left
      ? ngettext("%(clue)s decides %(count)s more cell", "%(clue)s decides %(count)s more cells", gain)
      : gettext("%(clue)s lets logic finish the puzzle");
    button.ariaLabel = button.title = format(name, { clue: spelled(clue), count: gain });
    button.addEventListener("click", () => this.#onChoose(cell, clue));
    return button;
  }
}
