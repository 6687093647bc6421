/** @import { Draft } from "./draft.js" */
import { format, gettext } from "../language.js";
import { postJson } from "../play/api.js";
import { make, part, write } from "../site/parts.js";
import { asPuzzle } from "./draft.js";

/** Longer than the server lets a request wait in its queue. */
const TIMEOUT_MS = 60_000;
const PLACE_EVERY_MS = 1000;

/** @type {{urls: Record<string, string>, page: string, clues: Record<string, string>, choices: Record<string, string>,
 *   opened: Partial<Draft> | null}} */
export const config = JSON.parse(part("#config").textContent);

/** Returns a function that shows a line beside the button and its neighbours. @param {HTMLElement} button */
export function progressAfter(button) {
  const line = make("span", "", "muted small queue-place");
  line.setAttribute("role", "status");
  button.parentElement?.append(" ", line);
  return (/** @type {string} */ text) => write(line, text);
}

/** Until `signal` aborts, words the place that a request has in the server's queue.
 * @param {(text: string) => void} show @param {AbortSignal} signal */
async function followQueue(show, signal) {
  while (!signal.aborted) {
    await new Promise((resolve) => setTimeout(resolve, PLACE_EVERY_MS));
    const found = await fetch(config.urls.queue, { signal })
      .then((response) => response.json())
      .catch(() => null);
    if (signal.aborted || found?.place === undefined) continue;
    show(
      found.place ? format(gettext("You are number %(place)s in the queue."), found) : gettext("Working…"),
    );
  }
}

/** Sends a draft to one of the editor's routes. A failure has a `problem` for the setter in place of a reply.
 * @param {string} route @param {Draft} draft @param {object} fields
 * @param {(text: string) => void} showProgress
 * @returns {Promise<{reply?: any, problem?: string, code?: string}>} */
export async function ask(route, draft, fields, showProgress) {
  const waiting = new AbortController();
  followQueue(showProgress, waiting.signal);
  const { response, reply } = await postJson(
    config.urls[route],
    { ...asPuzzle(draft), ...fields },
    TIMEOUT_MS,
  );
  waiting.abort();
  if (!response) return { problem: gettext("There is no connection. You can go on editing.") };
  if (response.ok && reply) return { reply };
  return { problem: reply?.message ?? gettext("The server is not answering."), code: reply?.error };
}
