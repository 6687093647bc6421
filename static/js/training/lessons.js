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
send(storedLessons()).then((isNews) => {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (isNews && !document.querySelector(".lesson") && visit.type !== "reload") location.reload();
});
