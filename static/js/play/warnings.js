// What the play page says of marks that the server does not have.
/** @import { Saver } from "./saver.js" */
import { gettext, joinSentences } from "../language.js";

const notKept = () =>
  gettext("This device cannot keep your marks, so leave this page open until they are sent.");

/** What needs the player's attention, if anything.
 * @param {Saver} saver @param {string} [elsewhere] the puzzle's status, if this device lacks its grid */
export function warning({ trouble, isKept, attempt }, elsewhere) {
  const { state, journal } = attempt;
  if (attempt.isSolved) return "";
  if (!trouble)
    return state?.fault && !journal.unsent.length
      ? joinSentences(gettext("Not solved yet."), state.fault)
      : "";
  if (["log_full", "no_puzzle"].includes(trouble.code)) return trouble.message;
  const more = () => {
    if (journal.unsent.length && !isKept) return notKept();
    if (elsewhere === "solved")
      return gettext("You have solved this one. Your result is not on this device.");
    if (elsewhere === "begun") return gettext("Your earlier marks are not on this device yet.");
    if (journal.unsent.length) return gettext("Not saved yet. Your marks are kept here and will be sent.");
    return gettext("You can play on.");
  };
  // A lost session has a notice of its own.
  return joinSentences(trouble.code !== "signed_out" && trouble.message, more());
}

/** For a finish that the server has yet to hear of. Only the server can promise points.
 * @param {Saver} saver @param {string} [elsewhere] */
export function whileWaiting({ isKept }, elsewhere) {
  return joinSentences(
    gettext("Waiting for a connection."),
    elsewhere === "solved" && gettext("You had solved this one before, and that result stands."),
    isKept ? gettext("It is kept on this device, and will be sent.") : notKept(),
  );
}

/** @param {Saver} saver */
export function warnOnLeaving(saver) {
  const ask = (/** @type {Event} */ event) => event.preventDefault();
  // Some browsers keep no page for Back while it has such a listener.
  return () => {
    if (!saver.isKept && saver.attempt.journal.unsent.length) addEventListener("beforeunload", ask);
    else removeEventListener("beforeunload", ask);
  };
}
