// Has a set's orders made, a piece at a time, and puts each in its place when it is ready.
import { gettext } from "../language.js";
import { postJson } from "../play/api.js";
import { part, write } from "../site/parts.js";

/** Longer than the server lets a request wait in its queue. */
const TIMEOUT_MS = 90_000;
const RETRY_SECONDS = 3;

/** @param {string} url @param {Element} line */
async function goOn(url, line) {
  const { response, reply } = await postJson(
    url,
    { item: Number(line.getAttribute("data-order")) },
    TIMEOUT_MS,
  );
  if (response?.ok && reply) {
    if (!reply.is_done) return write(part("[role=status]", line), gettext("Being made…"));
    line.outerHTML = reply.html;
  } else if (reply?.error === "gave_up" || response?.status === 404) {
    write(part("#problem"), reply?.message ?? "");
    line.remove();
  } else {
    const silence = response ? gettext("The server is not answering.") : gettext("There is no connection.");
    write(part("[role=status]", line), reply?.message ?? silence);
    const seconds = Number(response?.headers.get("Retry-After")) || RETRY_SECONDS;
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }
}

async function makeAll() {
  const next = () => document.querySelector("[data-order]");
  for (let line = next(); line; line = next()) await goOn(part("[data-make]").dataset.make ?? "", line);
}

makeAll();
