// Tells the server of solved lessons, also of those that were solved on the page of the rules.
import { storedLessons } from "../coach/lessons/stored.js";
import { part } from "../site/parts.js";
import { ask } from "./server.js";

/** @type {{known: string[], saved: string[]}} */
const { known, saved } = JSON.parse(part("#lessons-state").textContent);

/** Says whether the server has learned of any. What fails is sent by a later page. @param {string[]} solved */
async function send(solved) {
  const lessons = known.filter((slug) => solved.includes(slug) && !saved.includes(slug));
  if (!lessons.length || document.documentElement.hasAttribute("data-signed-out")) return false;
  return ask("lessons/", { lessons }).then(
    () => !!saved.push(...lessons),
    () => false,
  );
}

document.addEventListener("tapa:lesson-solved", (event) =>
  send([...storedLessons(), /** @type {CustomEvent<string>} */ (event).detail]),
);

/** The overview was drawn without those lessons. A reload would cancel a link that has just been followed. */
async function redrawOverview() {
  const reply = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  for (const selector of [".overview .tiles", "#course"]) {
    const [shown, fresh] = [document, reply].map((page) => part(selector, page));
    if (!shown.isEqualNode(fresh)) shown.replaceWith(fresh);
  }
}

send(storedLessons()).then((isNews) => {
  if (isNews && document.querySelector(".overview")) redrawOverview().catch(() => {});
});
