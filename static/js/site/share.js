/** Handing a result to friends. */
import { gettext } from "../language.js";

/**
 * Opens a phone's share sheet, or else copies the text and says so on the button.
 * @param {string} text
 * @param {HTMLElement} label the button's words
 * @param {HTMLTextAreaElement} field hidden; it shows the text where the page may not use the clipboard
 */
export async function share(text, label, field) {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    try {
      return await navigator.share({ text });
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  if (!(await copy(text, field))) return;
  label.textContent = gettext("Copied");
  setTimeout(() => Object.assign(label, { textContent: gettext("Share") }), 2500);
}

/** Resolves to whether it worked. If not, the text is left selected in the field.
 * @param {string} text @param {HTMLTextAreaElement | HTMLInputElement} field */
export async function copy(text, field) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Pages on plain HTTP have no clipboard object.
    Object.assign(field, { hidden: false, value: text }).select();
    return document.execCommand("copy");
  }
}
