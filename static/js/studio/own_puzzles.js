// The drafts on the page of one's own puzzles: the browser's copies at once, and then the server's.
/** @import { Stored } from "./storage.js" */
import { format, gettext, joinSentences } from "../language.js";
import { part, write } from "../site/parts.js";
import { heightOf } from "./draft.js";
import { fillGrid } from "./markup.js";
import { loadAll, save, takeInUnowned } from "./storage.js";
import { fetchDrafts, sendDrafts } from "./sync.js";

const template = /** @type {HTMLTemplateElement} */ (part("#draft"));

// English pages put the day first.
const language = document.documentElement.lang.replace(/^en.*/, "en-GB");

/** Their cards stay until the page is left, so that a slip can be taken back. @type {Map<string, Stored>} */
const deleted = new Map();
let shown = "";

/** @param {Stored} stored */
function cardOf(stored) {
  const { id, savedAt, draft } = stored;
  const card = part("li", document.importNode(template.content, true));
  const date = new Date(savedAt).toLocaleString(language, { dateStyle: "long", timeStyle: "short" });
  fillGrid(part(".grid", card), draft);
  if (draft.title) part("h3", card).textContent = draft.title;
  part("p", card).textContent = format(gettext("%(width)s×%(height)s, changed on %(date)s"), {
    width: draft.width,
    height: heightOf(draft),
    date,
  });
  /** @type {HTMLAnchorElement} */ (part("a", card)).hash = id;
  const button = part("button", card);
  const draw = () => {
    part("a", card).hidden = card.classList.toggle("deleted", deleted.has(id));
    button.textContent = deleted.has(id) ? gettext("Restore") : gettext("Delete");
  };
  button.addEventListener("click", () => {
    if (!deleted.delete(id)) deleted.set(id, stored);
    save(id, deleted.has(id) ? null : draft, savedAt);
    draw();
    send();
  });
  draw();
  return card;
}

function showDrafts() {
  const kept = loadAll();
  // One that another device has changed since is not deleted.
  for (const { id } of kept) deleted.delete(id);
  const all = [...kept, ...deleted.values()].sort((a, b) => b.savedAt - a.savedAt);
  const key = JSON.stringify(all);
  if (key !== shown) part("#drafts ul").replaceChildren(...all.map(cardOf));
  shown = key;
  part("#drafts").hidden = !all.length;
  document.querySelector(".empty")?.toggleAttribute("hidden", all.length > 0);
}

async function send() {
  part("#drafts").dataset.saved = "false";
  const [problem] = (await sendDrafts()).values();
  const text =
    problem && joinSentences(problem.message, gettext("Some changes are saved in this browser only."));
  write(part("#unsaved"), text ?? "");
  part("#unsaved").hidden = !problem;
  part("#drafts").dataset.saved = String(!problem);
}

async function sync() {
  await fetchDrafts();
  showDrafts();
  await send();
}

takeInUnowned();
addEventListener("pageshow", ({ persisted }) => persisted && sync());
addEventListener("online", sync);
if (loadAll().length) showDrafts();
sync();
