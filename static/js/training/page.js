// A series of positions: rated ones, those of a pattern or a chapter, those that are due, or a sprint.
/** @import { Action } from "../coach/explanation.js" */
/** @import { Refusal } from "../play/api.js" */
/** @import { Reply } from "./server.js" */
import { showPanel } from "../coach/explanation.js";
import { isTyping, keyOf } from "../grid/keys.js";
import { figure, format, gettext, ngettext } from "../language.js";
import { useSignedOutNotice } from "../play/signed_out.js";
import { part, write } from "../site/parts.js";
import { Position } from "./position.js";
import { ask } from "./server.js";
import { betweenSprints, Countdown, solvedText } from "./sprint.js";

const page = part("[data-training]");
const { mode, topic = "", onward = "" } = page.dataset;
const isSprint = mode === "sprint";
const countdown = isSprint ? new Countdown(part("#countdown"), () => load()) : null;
let seed = new URLSearchParams(location.search).get("drill")?.slice(0, 100) ?? "";
/** @type {Position | null} */ let position = null;
/** @type {Reply | null} */ let last = null;
let isLoading = false;
let hasSprinted = false;

/** @param {Reply} reply */
function standingOf({ rating, change, due, count, sprint }) {
  if (isSprint) return sprint?.ms_left ? solvedText(sprint.solved) : "";
  if (due !== undefined) return format(ngettext("%(count)s due", "%(count)s due", due), { count: due });
  if (count) return count.total ? format(gettext("%(solved)s of %(total)s solved"), count) : "";
  if (rating === null) return "";
  const moved = change ? ` (${change > 0 ? "+" : "−"}${figure(Math.abs(change))})` : "";
  return format(gettext("Rating %(rating)s"), { rating }) + moved;
}

/** @param {Reply} reply */
function showStanding(reply) {
  last = reply;
  write(part("#standing"), standingOf(reply));
  countdown?.set(reply.sprint?.ms_left ?? 0);
}

/** @returns {Action[]} */
function waysOn() {
  /** @type {Action} */
  const next = [gettext("Next position"), () => load()];
  const isDone = mode === "chapter" && last?.count?.solved === last?.count?.total;
  return isDone ? [[gettext("On to the puzzle"), () => location.assign(onward)], next] : [next];
}

/** @param {Reply} reply */
function onReply(reply) {
  if (!isSprint || !reply.hint) {
    showStanding(reply);
    if (isSprint && !reply.sprint?.ms_left) show({ ...reply, exercise: null });
    return isSprint && !position;
  }
  show(reply, reply.outcome === "solved" ? gettext("Correct") : gettext("Missed: ten seconds less"));
  return true;
}

/** A word in place of a position. @param {{title: string, text: string}} words @param {Action} action */
function rest(words, action) {
  const hadFocus = page.contains(document.activeElement);
  position?.grid.unmount();
  position = null;
  page.classList.add("resting");
  part("#stage").replaceChildren();
  delete part("#hint").dataset.tone;
  showPanel(part("#hint"), { ...words, actions: [action] }, hadFocus);
}

/** @param {Reply} reply */
function show(reply, news = "") {
  showStanding(reply);
  if (reply.exercise) {
    page.classList.remove("resting");
    hasSprinted = isSprint;
    scrollBy({ top: Math.min(0, page.getBoundingClientRect().top - 4) });
    position?.grid.unmount();
    position = new Position(reply.exercise, { onReply, onward: waysOn, isSprint }, news);
  } else if (isSprint) {
    const label = hasSprinted ? gettext("Sprint again") : gettext("Start");
    rest(betweenSprints(reply.sprint, hasSprinted), [label, () => load(true)]);
  } else {
    const text = gettext(
      "Positions that you miss, and places where you get stuck in a puzzle, come back here.",
    );
    rest({ title: gettext("Nothing is due"), text }, [
      gettext("New positions"),
      () => location.assign(onward),
    ]);
  }
}

async function load(begin = false) {
  if (isLoading) return;
  isLoading = true;
  // When a sprint's time ends, its last answer may be on its way.
  await position?.sending;
  part("#hint").querySelector(".primary")?.setAttribute("aria-busy", "true");
  const reply = await ask("", { mode, topic, seed, begin }).catch((/** @type {Refusal} */ error) => error);
  isLoading = false;
  if (reply instanceof Error)
    return rest({ title: gettext("No position"), text: reply.message }, [
      gettext("Try again"),
      () => load(begin),
    ]);
  seed = "";
  show(reply);
}

page.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
  if (keyOf(event) === "c") position?.check();
  if (keyOf(event) === "h") position?.help();
});

useSignedOutNotice();
if (document.documentElement.hasAttribute("data-signed-out")) page.hidden = true;
else load();
