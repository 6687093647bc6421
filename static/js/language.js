/** Translation. Django's catalogue script defines `django`; an English page does without it. */

/**
 * @typedef {object} Catalogue
 * @property {(message: string) => string} gettext
 * @property {(singular: string, plural: string, count: number) => string} ngettext
 */

/** @returns {Catalogue | undefined} */
const catalogue = () => /** @type {{django?: Catalogue}} */ (globalThis).django;

/** @param {string} message */
export function gettext(message) {
  return catalogue()?.gettext(message) ?? message;
}

/**
 * @param {string} singular
 * @param {string} plural
 * @param {number} count
 */
export function ngettext(singular, plural, count) {
  return catalogue()?.ngettext(singular, plural, count) ?? (count === 1 ? singular : plural);
}

/**
 * Fills each `%(name)s` of a translated sentence. Numbers are written as the page's language writes them.
 * @param {string} sentence
 * @param {Record<string, string | number>} values
 */
export function format(sentence, values) {
  return sentence.replace(/%\((\w+)\)s/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? figure(value) : value;
  });
}

/** Made when first needed, and once: `toLocaleString` makes one at each call. @type {Intl.NumberFormat | undefined} */
let numbers;

/** @param {number} number */
export function figure(number) {
  numbers ??= new Intl.NumberFormat(globalThis.document?.documentElement.lang || "en");
  return numbers.format(number);
}

/** With spaces, but for Japanese. Empty ones are left out. @param {(string | false | undefined)[]} sentences */
export const joinSentences = (...sentences) =>
  sentences
    .filter(Boolean)
    .join(" ")
    .replace(/([。！？]) /g, "$1");
