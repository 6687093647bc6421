// What a page that is the same for everyone shows of its player: their name, and Django's messages.
import { make, part } from "./parts.js";

export function drawName() {
  const { name } = document.documentElement.dataset;
  if (!name) return;
  for (const link of document.querySelectorAll("a[data-signed-in-url]"))
    Object.assign(link, {
      href: link.getAttribute("data-signed-in-url"),
      textContent: name,
      translate: false,
    });
  document.getElementById("register")?.remove();
  part("#leave").hidden = false;
  document.querySelector(`[data-player="${CSS.escape(name)}"]`)?.setAttribute("aria-current", "true");
}

export function drawNotices() {
  const text = document.cookie.match(/(?:^|; )tapa_notices=([^;]+)/)?.[1];
  if (!text) return;
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 16 has no Cookie Store
  document.cookie = "tapa_notices=; max-age=0; path=/";
  for (const [level, message] of JSON.parse(decodeURIComponent(text)).reverse())
    part("main").prepend(Object.assign(make("p", message, `notice ${level}`), { role: "status" }));
}

/** Delays the first paint, if boot.js has done so, until the player's data is drawn or `ms` have passed.
 * @param {Promise<unknown>} drawn @param {number} ms */
export function showAfter(drawn, ms) {
  const root = document.documentElement;
  root.toggleAttribute("data-loading", root.hasAttribute("data-starting"));
  const show = () => root.removeAttribute("data-loading");
  drawn.finally(show);
  setTimeout(show, ms);
}
