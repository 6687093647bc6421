// The lessons that have been solved in this browser.
import { tryTo } from "../../play/outbox.js";

const KEY = "tapa:lessons";

/** @returns {string[]} */
export const storedLessons = () => tryTo(() => [...JSON.parse(localStorage.getItem(KEY) ?? "[]")]) ?? [];

/** Without storage, the ticks last as long as the page. @param {string} slug */
export function storeLesson(slug) {
  tryTo(() => {
    localStorage.setItem(KEY, JSON.stringify([...new Set([...storedLessons(), slug])]));
    // The play page stops offering the lessons.
    const settings = JSON.parse(localStorage.getItem("tapa:settings") ?? "{}");
    localStorage.setItem("tapa:settings", JSON.stringify({ ...settings, welcomed: true }));
  });
}
