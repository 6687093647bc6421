// The page of a shared puzzle: its link, its line for a frame, and what its reader may do with it.
import { figure, gettext } from "../language.js";
import { postJson } from "../play/api.js";
import { part, write } from "../site/parts.js";
import { copy } from "../site/share.js";

/** @typedef {{is_own: boolean, may_edit: boolean, may_like: boolean, liked: boolean, likes: number}} Reader */

const TIMEOUT_MS = 15_000;
const about = part("#about");
const url = about.dataset.reader ?? "";
const like = part("#like");
const embedding = /** @type {HTMLDetailsElement} */ (part("#embedding"));

/** @param {Reader} reader */
function draw({ is_own, may_edit, may_like, liked, likes }) {
  part("#edit").hidden = !may_edit;
  part("#feedback").hidden = !is_own;
  embedding.open ||= is_own;
  like.hidden = !may_like;
  like.ariaPressed = String(liked);
  write(part("b", like), likes ? figure(likes) : "");
}

async function load() {
  const response = await fetch(url).catch(() => null);
  const reader = response?.ok && (await response.json().catch(() => null));
  if (reader) draw(reader);
}

like.addEventListener("click", async () => {
  const { response, reply } = await postJson(
    `${url}like/`,
    { liked: like.ariaPressed !== "true" },
    TIMEOUT_MS,
  );
  if (response?.ok && reply) draw(reply);
  write(part("#like-problem"), response?.ok ? "" : (reply?.message ?? gettext("There is no connection.")));
});

for (const button of about.querySelectorAll("[data-copies]")) {
  const field = /** @type {HTMLTextAreaElement} */ (part(`#${button.getAttribute("data-copies")}`));
  button.addEventListener("click", async () =>
    write(button, (await copy(field.value, field)) ? gettext("Copied") : gettext("Copy it by hand")),
  );
}

document.addEventListener("tapa:finished", load);
// As after giving up, and then Back.
addEventListener("pageshow", ({ persisted }) => persisted && load());
addEventListener("online", load);
load();
