// Has a set's orders made, a piece at a time, and puts each in its place when it is ready.
import { gettext } from "../language.js";
import { askForWork } from "../play/heavy_request.js";
import { part, write } from "../site/parts.js";

/** @param {string} url @param {Element} line */
async function goOn(url, line) {
  const item = Number(line.getAttribute("data-order"));
  const { response, reply, problem, pause } = await askForWork(url, { item });
  if (response?.ok && reply) {
    if (!reply.is_done) return write(part("[role=status]", line), gettext("Being made…"));
    line.outerHTML = reply.html;
  } else if (reply?.error === "gave_up" || response?.status === 404) {
    write(part("#problem"), reply?.message ?? "");
    line.remove();
  } else {
    write(part("[role=status]", line), problem);
    await pause();
  }
}

async function makeAll() {
  const next = () => document.querySelector("[data-order]");
  for (let line = next(); line; line = next()) await goOn(part("[data-make]").dataset.make ?? "", line);
}

makeAll();
