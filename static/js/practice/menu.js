/** @import { Shelves } from "../daily/cards.js" */
/** @import { Card } from "../play/progress.js" */
/** Both by level. @typedef {Shelves & {solved: Record<string, number>, previews: Record<string, Card & {size: string}>}} Practice */
import { drawPicture, reset, showProgress } from "../daily/cards.js";
import { format, gettext, ngettext } from "../language.js";
import { part } from "../site/parts.js";

/** @param {Practice | undefined} practice */
function draw(practice) {
  if (!practice) return;
  for (const item of document.querySelectorAll(".practice-levels > li")) {
    const [level, link] = [item.getAttribute("data-level") ?? "", reset(part("a", item))];
    const [preview, count, size] = [practice.previews[level], practice.solved[level], part("small", link)];
    drawPicture(link, preview ?? { picture: '<span class="thumb blank"></span>' });
    size.textContent = preview?.size ?? size.dataset.usual;
    if (preview?.status === "begun") part(".state", link).textContent = gettext("Continue");
    if (count)
      part(".go", link).append(format(ngettext("%(count)s solved", "%(count)s solved", count), { count }));
  }
}

showProgress(part("[data-progress]").dataset.progress ?? "", draw);
