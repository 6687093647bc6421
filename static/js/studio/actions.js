// The editor's buttons that hand the draft to the server.
/** @import { Draft } from "./draft.js" */
/** @import { Saving } from "./saving.js" */
import { part, write } from "../site/parts.js";
import { ask, progressAfter } from "./server.js";

/** Returns a function that makes a button ask the server, once at a time.
 * @param {() => Draft} current @param {Saving} saving */
export function actionsOn(current, saving) {
  /** @param {string} route also the button's id @param {string} problemAt where a refusal is shown
   * @param {(draft: Draft) => object} fields @param {(reply: any, draft: Draft) => unknown} onReply */
  return (route, problemAt, fields, onReply) => {
    const button = part(`#${route}`);
    const progress = progressAfter(button);
    button.addEventListener("click", async () => {
      if (button.getAttribute("aria-disabled") === "true") return;
      const draft = current();
      button.setAttribute("aria-disabled", "true");
      write(part(problemAt), "");
      // A first save and a share would each make a guest.
      if (route === "share") await saving.send();
      const { reply, problem = "" } = await ask(route, draft, fields(draft), progress);
      progress("");
      button.setAttribute("aria-disabled", "false");
      write(part(problemAt), problem);
      if (reply) onReply(reply, draft);
    });
  };
}
