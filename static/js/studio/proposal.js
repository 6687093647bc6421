// What "Finish it for me" came back with, in words and on the grid.
/** @import { Draft } from "./draft.js" */
import { format, gettext, joinSentences, ngettext } from "../language.js";
import { part, write } from "../site/parts.js";

/** @typedef {{clues: Record<string, string>, is_unique: boolean, level: string | null, label: string | null,
 *   missed: string[]}} Proposal */

/** Why nothing was added. @param {Proposal} proposal */
export const whyNothing = ({ is_unique, label }) =>
  is_unique
    ? format(gettext("It is finished already, and its level is %(level)s."), { level: label ?? "" })
    : gettext("No clue was found that helps. Add a few yourself, unlock some cells, or allow more clues.");

/** @param {Proposal} proposal @param {Draft} draft */
function describe({ clues, is_unique, level, label, missed }, draft) {
  const count = Object.keys(clues).length;
  if (!is_unique) {
    const unfinished = ngettext(
      "%(count)s clue was added, but it is no puzzle yet. Ask again to go on.",
      "%(count)s clues were added, but it is no puzzle yet. Ask again to go on.",
      count,
    );
    return format(unfinished, { count });
  }
  const added = ngettext(
    "%(count)s clue was added. It is blue.",
    "%(count)s clues were added. They are blue.",
    count,
  );
  const isOtherLevel = !!draft.level && level !== draft.level;
  return joinSentences(
    format(added, { count }),
    isOtherLevel &&
      format(gettext("None of the level that you chose was found; this one is %(level)s."), {
        level: label ?? "",
      }),
    ...missed,
  );
}

/** @param {Proposal} proposal @param {Draft} draft @param {HTMLElement[]} cells */
export function showProposal(proposal, draft, cells) {
  write(part("#proposal p"), describe(proposal, draft));
  part("#proposal").hidden = false;
  cells.forEach((element, cell) => {
    element.toggleAttribute("data-proposed", cell in proposal.clues);
  });
  part("#keep").focus({ preventScroll: true });
  part("#editor").scrollIntoView({ block: "start" });
}
