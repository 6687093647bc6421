// Whatever a play page or the editor has left unsent goes from the next page that has a connection.

import { Outbox } from "../play/outbox.js";
import { sendWaiting, waiting } from "../play/waiting.js";
import { takeInUnowned, unsentIds } from "../studio/storage.js";
import { sendDrafts } from "../studio/sync.js";

const AGAIN_MS = 10_000;
const SOON_MS = 1000;
let timer = 0;
let isSending = false;

const hasUnsent = () =>
  new Outbox(document.documentElement.dataset.account ?? "", "").list().length + unsentIds().length > 0;

async function send() {
  clearTimeout(timer);
  if (isSending || !hasUnsent() || !navigator.onLine) return;
  const play = document.querySelector("div#play");
  // A play page opens its own attempt first, or a new guest would be made twice.
  if (play && play.getAttribute("data-saved") !== "true") {
    timer = setTimeout(trySending, SOON_MS);
    return;
  }
  isSending = true;
  try {
    const { slug = "" } = play ? JSON.parse(document.getElementById("config")?.textContent ?? "{}") : {};
    await sendWaiting(document.documentElement.dataset.api ?? "", slug);
    const problems = [...(await sendDrafts()).values()];
    // A server that comes back raises no event.
    if (problems.some(({ mayPass }) => mayPass) || [...waiting()].some((other) => other !== slug))
      timer = setTimeout(trySending, AGAIN_MS);
  } finally {
    isSending = false;
  }
}

// The network may go at any moment; the marks then wait for another page.
const trySending = () => send().catch(() => {});

/** A guest's marks must reach the server before a sign-in, which weighs their grid against the account's.
 * Beside it, a reply with the guest's cookie could come last and undo it. @param {HTMLFormElement} form */
function sendBefore(form) {
  let stage = "ready";
  /** @param {SubmitEvent} event */
  const holdBack = async (event) => {
    if (event.target !== form || stage === "sent" || (stage === "ready" && !hasUnsent())) return;
    event.preventDefault();
    event.stopPropagation();
    if (stage === "sending") return;
    stage = "sending";
    event.submitter?.setAttribute("aria-busy", "true");
    await trySending();
    event.submitter?.removeAttribute("aria-busy");
    clearTimeout(timer);
    stage = "sent";
    // A form cannot be submitted from within its own event.
    setTimeout(() => form.requestSubmit(event.submitter));
  };
  // Captured, so that no other listener takes a submit that is held back for one that was sent.
  addEventListener("submit", holdBack, true);
}

export function sendWhatWaits() {
  takeInUnowned();
  const form = document.querySelector("[autocomplete$=-password]")?.closest("form");
  if (form) return sendBefore(form);
  addEventListener("online", trySending);
  trySending();
}
