// Has a practice puzzle made, a piece at a time, and shows how far it has come.
/** @typedef {{url?: string, search: string, percent: number, stage: string, count: string, picture: string}} Reply */
import { askForWork } from "../play/heavy_request.js";
import { part, write } from "../site/parts.js";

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
    const { reply, problem, pause } = await askForWork(box.dataset.url ?? "", { search });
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
    write(status, problem);
    if (reply?.error === "gave_up") return history.replaceState(null, "");
    await pause();
  }
}

make();
