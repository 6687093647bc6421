// The series of lessons: which is open, and which are solved.
/** @import { Lesson } from "./advice.js" */
import { part } from "../../site/parts.js";
import { teach } from "./lesson.js";
import { storedLessons, storeLesson } from "./stored.js";

/** @type {Lesson[]} */
const lessons = JSON.parse(part("#lesson-data").textContent);
/** Each card that has been opened, with the learner's marks. @type {Map<Lesson, HTMLElement>} */
const cards = new Map();
/** A chapter of the course also knows those that were solved on other devices. */
const saved = JSON.parse(document.getElementById("lessons-state")?.textContent ?? "{}").saved ?? [];
const solved = new Set([...storedLessons(), ...saved]);

/** @param {Lesson} lesson */
const tabOf = (lesson) => part(`[data-open="${lesson.slug}"]`);

/** @param {Lesson} lesson */
function tick(lesson) {
  const tab = tabOf(lesson);
  tab.setAttribute("aria-label", tab.dataset.solvedLabel ?? "");
  tab.classList.add("done");
  if (lessons.every((each) => tabOf(each).matches(".done"))) part("#lessons").classList.add("done");
}

/** @param {Lesson} lesson */
function remember(lesson) {
  tick(lesson);
  storeLesson(lesson.slug);
  document.dispatchEvent(new CustomEvent("tapa:lesson-solved", { detail: lesson.slug }));
}

/** @param {Lesson} lesson */
function prepare(lesson) {
  const template = document.getElementById(`template-${lesson.slug}`);
  const source =
    template instanceof HTMLTemplateElement ? document.importNode(template.content, true) : document;
  const card = part(".lesson", source);
  const onNext = () => {
    const next = open(lessons[lessons.indexOf(lesson) + 1]);
    part("h3", next).focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest" });
  };
  teach(card, lesson, { onSolved: () => remember(lesson), onNext });
  cards.set(lesson, card);
  return card;
}

/** @param {Lesson} lesson @returns {HTMLElement} */
function open(lesson) {
  const card = cards.get(lesson) ?? prepare(lesson);
  if (!card.isConnected) part(".lesson").replaceWith(card);
  for (const other of lessons) tabOf(other).removeAttribute("aria-current");
  tabOf(lesson).setAttribute("aria-current", "step");
  return card;
}

for (const lesson of lessons) {
  if (solved.has(lesson.slug)) tick(lesson);
  tabOf(lesson).addEventListener("click", () => open(lesson));
}
// The first is already in the page, and must be taken in hand before another replaces it.
prepare(lessons[0]);
open(lessons.find((lesson) => !solved.has(lesson.slug)) ?? lessons[0]);
