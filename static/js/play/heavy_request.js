// A request for heavy work, such as a piece of a puzzle's making, which is sent again until it is done.
import { gettext } from "../language.js";
import { postJson } from "./api.js";

/** Longer than the server lets a request wait in its queue. */
const TIMEOUT_MS = 90_000;
const RETRY_SECONDS = 3;

/** If it fails, `problem` says why, and `pause` lasts until it may be sent again.
 * @param {string} url @param {object} body */
export async function askForWork(url, body) {
  const { response, reply } = await postJson(url, body, TIMEOUT_MS);
  const silence = response ? gettext("The server is not answering.") : gettext("There is no connection.");
  const seconds = Number(response?.headers.get("Retry-After")) || RETRY_SECONDS;
  const pause = () => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  return { response, reply, problem: reply?.message ?? silence, pause };
}
