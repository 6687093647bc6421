// Has a practice puzzle made, a piece at a time, and shows how far it has come.
/** @typedef {{url?: string, search: string, percent: number, stage: string, count: string, picture: string}} Reply */
import { gettext } from "../language.js";
import { postJson } from "../play/api.js";
import { part, write } from "../site/parts.js";

/** Longer than the server lets a request wait in its queue. */
const TIMEOUT_MS = 90_000;
const RETRY_SECONDS = 3;

const box = part(".to-order");
const status = part("[role=status]", box);

/** @param {Reply} reply */
function show({ percent, stage, count, picture }) {
  part("progress", box).setAttribute("value", String(percent));
  write(status, stage);
  write(part(".count", box), count);
  if (picture) part(".draft", box).innerHTML = picture;
}

/** The search is kept with this entry of the history, so that it goes on after a reload. */
async function make() {
  for (;;) {
    const search = history.state?.search ?? box.dataset.search;
    const { response, reply } = await postJson(box.dataset.url ?? "", { search }, TIMEOUT_MS);
    if (reply?.url) return location.replace(reply.url);
    if (reply?.search) {
      history.replaceState({ search: reply.search }, "");
      show(reply);
      continue;
    }
    if (reply?.error === "old_search") {
      history.replaceState(null, "");
      return location.reload();
    }
    const silence = response ? gettext("The server is not answering.") : gettext("There is no connection.");
    write(status, reply?.message ?? silence);
    if (reply?.error === "gave_up") return history.replaceState(null, "");
    const seconds = Number(response?.headers.get("Retry-After")) || RETRY_SECONDS;
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }
}

make();
