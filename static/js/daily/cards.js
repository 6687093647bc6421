// Draws the player's progress on a page of puzzles that the server drew as unplayed.
/** @import { Card, Progress } from "../play/progress.js" */
/** @typedef {Record<string, string>} ByLanguage */
/** @typedef {Progress & {unfinished: (Card & {slug: string, url: string, colour: string, names: ByLanguage,
 *   origins: ByLanguage})[]}} Shelves */
import { format, gettext, ngettext } from "../language.js";
import { fetchProgress, latestCards, stored } from "../play/progress.js";
import { duration } from "../play/timer.js";
import { make, part } from "../site/parts.js";
import { showAfter } from "../site/player.js";

/** After this the page shows with what the browser has stored. */
const PATIENCE_MS = 1000;
const TICK = '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="m5 13 4 4 10-11"/></svg>';
const { lang } = document.documentElement;

/** @type {WeakMap<Element, string>} */
const originals = new WeakMap();

/** Gives an element the contents that the server drew. @param {HTMLElement} element */
export function reset(element) {
  if (!originals.has(element)) originals.set(element, element.innerHTML);
  element.innerHTML = originals.get(element) ?? "";
  return element;
}

/** @param {Card} card */
export const isSolved = ({ status }) => status === "solved" || status === "waiting";

/** @param {Card} card */
export const timeOf = ({ seconds = 0 }) => (seconds === null ? gettext("on paper") : duration(seconds));

/** @param {Card} card */
const marked = ({ percent }) => percent !== undefined && format(gettext("%(percent)s% marked"), { percent });

/** @param {HTMLElement} link @param {Card} card */
export function drawPicture(link, { picture }) {
  const thumb = link.querySelector(".thumb");
  if (thumb && picture) thumb.outerHTML = picture;
}

/** @param {HTMLElement} link @param {Card} card */
function drawTile(link, card) {
  const [detail, state] = [part(".detail", link), part(".state", link)];
  if (!isSolved(card)) {
    detail.textContent = format(gettext("%(time)s so far"), { time: timeOf(card) });
    state.textContent = gettext("Continue");
    return;
  }
  const { points, titles } = card;
  if (card.status === "waiting") detail.textContent = gettext("Waiting");
  else if (typeof points === "number")
    detail.textContent = format(ngettext("%(score)s point", "%(score)s points", points), { score: points });
  if (titles) part(".idea", link).textContent = titles[lang];
  state.innerHTML = TICK;
  state.append(make("span", gettext("Solved"), "unseen"), ` ${timeOf(card)}`);
}

/** @param {HTMLElement} link @param {Card} card */
function drawLine(link, card) {
  const note = isSolved(card) ? format(gettext("Solved in %(time)s"), { time: timeOf(card) }) : marked(card);
  if (note) part("small", link).append(` · ${note}`);
}

/** @param {Shelves["unfinished"][number]} card */
function unfinishedItem(card) {
  const [item, link, words] = [make("li", ""), make("a", ""), make("span", "")];
  const note = [card.origins[lang], marked(card)].filter(Boolean).join(" · ");
  words.append(make("b", card.names[lang]), " ", make("small", note));
  Object.assign(link, { href: card.url, innerHTML: card.picture }).append(words);
  item.dataset.level = card.colour;
  item.append(link);
  return item;
}

/** @param {Shelves | undefined} progress */
function drawCards(progress) {
  const cards = latestCards(progress);
  for (const item of document.querySelectorAll("li[data-slug]")) {
    const card = cards.get(item.getAttribute("data-slug") ?? "") ?? { status: "unplayed" };
    const link = reset(part("a", item));
    item.setAttribute("data-status", card.status);
    drawPicture(link, card);
    if (card.status !== "unplayed") (link.matches(".tile") ? drawTile : drawLine)(link, card);
  }
  const shelf = document.getElementById("unfinished");
  if (shelf && progress) {
    const isSince = (/** @type {Card & {now: number}} */ card) => card.now > progress.now && isSolved(card);
    const left = progress.unfinished.filter((card) => !isSince(cards.get(card.slug) ?? { ...card, now: 0 }));
    part("ul", shelf).replaceChildren(...left.map(unfinishedItem));
    shelf.hidden = !left.length;
  }
  return cards;
}

/** Draws what is stored, then the server's answer, and again whenever that may have changed.
 * Returns the function that asks anew.
 * @template {Shelves} T
 * @param {string} url @param {(progress: T | undefined, cards: Map<string, Card>) => void} drawRest */
export function showProgress(url, drawRest = () => {}) {
  const draw = (/** @type {T | undefined} */ progress) => drawRest(progress, drawCards(progress));
  let [asked, drawn] = [0, 0];
  async function refresh() {
    const turn = ++asked;
    const fresh = await fetchProgress(url);
    if (turn < drawn) return;
    part("#offline").hidden = !!fresh;
    if (!fresh) return;
    drawn = turn;
    draw(fresh);
  }
  showAfter(refresh(), PATIENCE_MS);
  document.addEventListener("tapa:finished", refresh);
  addEventListener("online", refresh);
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    refresh();
    draw(stored(url));
  });
  addEventListener("offline", () => Object.assign(part("#offline"), { hidden: false }));
  draw(stored(url));
  return refresh;
}
