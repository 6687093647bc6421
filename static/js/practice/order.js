// The menu's form for a puzzle to order: it remembers the choices, and offers only the techniques that fit them.
import { tryTo } from "../play/outbox.js";
import { part } from "../site/parts.js";

const KEY = "tapa:order";
const form = part("form.order");
const selects = [...form.querySelectorAll("select")];
const technique = /** @type {HTMLSelectElement} */ (part("[name=technique]", form));
const techniques = [...technique.options];

const choices = () => Object.fromEntries(selects.map(({ name, value }) => [name, value]));

/** Safari shows a hidden option, so the others are taken out. */
function offerTechniques() {
  const { level, rules, technique: chosen } = choices();
  const fitting = techniques.filter(
    ({ dataset }) => dataset.for?.split(" ").includes(`${level}/${rules}`) ?? true,
  );
  technique.replaceChildren(...fitting);
  technique.value = fitting.some(({ value }) => value === chosen) ? chosen : "";
}

/** @type {Record<string, string>} */
const stored = tryTo(() => JSON.parse(localStorage.getItem(KEY) ?? "{}")) ?? {};
for (const select of selects) {
  if ([...select.options].some(({ value }) => value === stored[select.name]))
    select.value = stored[select.name];
}
offerTechniques();
form.addEventListener("change", () => {
  offerTechniques();
  tryTo(() => localStorage.setItem(KEY, JSON.stringify(choices())));
});
