// The page's side of the routes of training in docs/developers/api.md.
/** @import { Hint } from "../coach/explanation.js" */
/** @import { Marks } from "../coach/positions.js" */
/** @typedef {{code: string, name: string, sentence: string}} Pattern */
/** @typedef {Marks & {id: number, html: string, help: number, pattern: Pattern | null, is_own: boolean}} Exercise */
/** @typedef {{id: number, solved: number, ms_left: number, best_before: number}} Sprint */
/** @typedef {{rating: number | null, due?: number, count?: {solved: number, total: number},
 *   sprint?: Sprint | null, exercise?: Exercise | null, outcome?: "open" | "solved" | "helped" | "missed",
 *   change?: number, help?: number, pattern?: Pattern | null, look?: {cells: number[], text: string} | null,
 *   wrong?: number[], is_before?: boolean, hint?: Hint | null, easier?: Hint | null}} Reply */
import { connect, Refusal } from "../play/api.js";
import { part } from "../site/parts.js";

/** Throws a `Refusal`. @param {string} path under the root of the routes @param {object} body */
export async function ask(path, body) {
  const { account = "" } = document.documentElement.dataset;
  try {
    const reply = await connect(part("[data-training]").dataset.training ?? "")(path, { ...body, account });
    return /** @type {Reply} */ (/** @type {unknown} */ (reply));
  } catch (error) {
    // The reply has corrected the cookie, so the page comes back with its notice.
    if (error instanceof Refusal && error.code === "signed_out") location.reload();
    throw error;
  }
}
