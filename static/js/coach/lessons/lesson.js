/** @import { Advice, Lesson } from "./advice.js" */
import { cellsOf } from "../../grid/board.js";
import { mount } from "../../grid/mount.js";
import { format, gettext } from "../../language.js";
import { part, write } from "../../site/parts.js";
import { places, startFrom } from "../positions.js";
import { advise } from "./advice.js";

/** A cell on its way to white passes through black, and that is no mistake. */
const PATIENCE_MS = 700;

/** Makes a lesson's card playable.
 * @param {HTMLElement} card @param {Lesson} lesson @param {{onSolved: () => void, onNext: () => void}} events */
export function teach(card, lesson, { onSolved, onNext }) {
  const grid = mount(part("[role=grid]", card), {}, card);
  const [coach, help] = [part(".coach", card), part("[data-do=help]", card)];
  const [playing, solved] = [part("[data-while=playing]", card), part("[data-while=solved]", card)];
  let asked = 0;
  let waiting = 0;

  /** @returns {Advice} */
  function current() {
    if (!grid.isSolved) return advise(lesson, grid.board, asked);
    return {
      tone: "solved",
      text: format(gettext("Solved. %(moral)s"), { moral: lesson.moral }),
      highlight: {},
    };
  }

  function show() {
    clearTimeout(waiting);
    const { tone, text, highlight, about, offer } = current();
    const isSolved = tone === "solved";
    const hadFocus = card.contains(document.activeElement);
    grid.set({ highlight, solved: isSolved, locked: isSolved });
    card.dataset.tone = tone;
    write(coach, text);
    write(part("[data-places]", card), places(grid, { about, ...highlight }));
    write(help, offer ?? gettext("Show me"));
    playing.hidden = isSolved;
    solved.hidden = !isSolved;
    if (isSolved) onSolved();
    if (isSolved && hadFocus) part(".primary", solved).focus({ preventScroll: true });
  }

  function enableTools() {
    part("[data-do=undo]", playing).ariaDisabled = String(!grid.board.can("undo"));
    part("[data-do=restart]", playing).ariaDisabled = String(!grid.board.log.length);
  }

  function restart() {
    startFrom(grid, lesson.given);
    asked = 0;
    enableTools();
    show();
  }

  grid.onStroke = (stroke) => {
    enableTools();
    if (!cellsOf(stroke).length) return;
    asked = 0;
    clearTimeout(waiting);
    if (current().tone === "fault" && card.dataset.tone !== "fault") waiting = setTimeout(show, PATIENCE_MS);
    else show();
  };

  /** @type {Record<string, () => void>} */
  const actions = {
    help() {
      const { fix, offer } = current();
      // Only what the button has already offered is done; otherwise the learner would not see why.
      if (fix && help.textContent === offer) grid.play("mark", fix);
      else {
        asked++;
        show();
      }
    },
    undo: () => grid.play("undo"),
    restart() {
      const wasSolved = grid.options.solved;
      restart();
      if (wasSolved) help.focus({ preventScroll: true });
    },
    next: onNext,
  };
  for (const button of card.querySelectorAll("button")) {
    button.addEventListener("click", actions[button.dataset.do ?? ""]);
  }
  restart();
}
