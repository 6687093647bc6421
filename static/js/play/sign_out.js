// Signing out deletes what this browser keeps for the account, so anything unsent is sent first.
import { format, gettext, joinSentences, ngettext } from "../language.js";
import { part } from "../site/parts.js";
import { unsentIds } from "../studio/storage.js";
import { sendDrafts } from "../studio/sync.js";
import { prefixOf, tryTo } from "./outbox.js";
import { sendWaiting, waiting } from "./waiting.js";

const PATIENCE_MS = 4000;
const form = /** @type {HTMLFormElement} */ (part("#sign-out"));
const button = part("[type=submit]", form);
const { account = "", api = "" } = document.documentElement.dataset;
let isSending = false;
let isWarned = false;

function warn() {
  const count = waiting().size;
  const marks = ngettext(
    "Your latest marks on %(count)s puzzle could not be saved. If you sign out now, they are lost.",
    "Your latest marks on %(count)s puzzles could not be saved. If you sign out now, they are lost.",
    count,
  );
  const textContent = joinSentences(
    count > 0 && format(marks, { count }),
    unsentIds().length > 0 &&
      gettext("Your latest changes to a draft could not be saved. If you sign out now, they are lost."),
  );
  Object.assign(part("[role=alert]", form), { hidden: false, textContent });
  button.textContent = gettext("Sign out anyway");
  isWarned = true;
}

/** The browser is signed out at once, whatever the line does. The server ends the session when it next hears. */
async function signOut() {
  const secure = location.protocol === "https:" ? "; secure" : "";
  for (const cookie of ["tapa_player=leaving", `signed_out=${account}`]) {
    // biome-ignore lint/suspicious/noDocumentCookie: Safari 16 has no Cookie Store
    document.cookie = `${cookie}; max-age=${365 * 24 * 3600}; path=/; samesite=lax${secure}`;
  }
  tryTo(() => {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(prefixOf(account))) localStorage.removeItem(key);
    localStorage.removeItem("tapa:signed-in");
  });
  const body = new FormData(form);
  const signal = AbortSignal.timeout(PATIENCE_MS);
  await fetch(form.action, { method: "POST", body, redirect: "manual", signal }).catch(() => {});
  location.replace(form.dataset.next ?? "");
}

// Captured, so that no other listener takes a submit that is held back for one that was sent.
addEventListener(
  "submit",
  async (event) => {
    if (event.target !== form) return;
    event.preventDefault();
    event.stopPropagation();
    if (isSending) return;
    isSending = true;
    button.ariaBusy = "true";
    if (!isWarned && waiting().size) await sendWaiting(api);
    if (!isWarned) await sendDrafts();
    if (isWarned || !(waiting().size || unsentIds().length)) return signOut();
    warn();
    isSending = false;
    button.ariaBusy = null;
  },
  true,
);
