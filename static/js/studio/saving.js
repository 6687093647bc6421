// Which draft the editor has open, and keeping it saved.
/** @import { Draft } from "./draft.js" */
import { gettext, joinSentences } from "../language.js";
import { part, write } from "../site/parts.js";
import { emptyDraft, isSamePuzzle, symmetryOf } from "./draft.js";
import { config } from "./server.js";
import {
  isInBrowser,
  keysOf,
  lastOpen,
  load,
  loadAll,
  newId,
  noteOpen,
  read,
  save,
  takeInUnowned,
} from "./storage.js";
import { fetchDrafts, hasPlayer, listeners, sendDrafts } from "./sync.js";

const AFTER_MS = 800;
const AGAIN_MS = 10_000;

/** A draft has the account's name as its byline by default. */
const ownName = document.documentElement.dataset.name ?? "";

/** A puzzle that the page was sent goes on in a draft that has it, unless that would lose the words of either.
 * @param {Partial<Draft>} opened */
function draftFor(opened) {
  const sent = { ...emptyDraft(), ...opened };
  const agree = (/** @type {string} */ one, /** @type {string} */ other) => !one || !other || one === other;
  const typedName = (/** @type {Draft} */ { byline }) => (byline === ownName ? "" : byline);
  const { id, draft } = loadAll().find(
    ({ draft }) =>
      isSamePuzzle(draft, sent) && agree(draft.title, sent.title) && agree(typedName(draft), sent.byline),
  ) ?? { id: newId(), draft: { ...sent, symmetry: symmetryOf(sent) } };
  save(id, {
    ...draft,
    title: draft.title || sent.title,
    byline: typedName(draft) || sent.byline || ownName,
  });
  return id;
}

export class Saving {
  /** Called when another tab or device has gone on with the draft. @type {(draft: Draft, isOther: boolean) => void} */
  onDraft = () => {};
  #id;
  /** Nothing names a draft and nothing has been typed, so the latest of any device is wanted. */
  #wantsLatest = false;
  #timer = 0;

  constructor() {
    takeInUnowned();
    const named = location.hash.slice(1);
    if (config.opened) this.#id = draftFor(config.opened);
    else if (named === "new") this.#id = newId();
    else if (/^[a-z0-9]{1,16}$/i.test(named) && named !== "content") this.#id = named;
    else {
      this.#wantsLatest = !load(lastOpen());
      this.#id = load(lastOpen())?.id ?? loadAll()[0]?.id ?? newId();
    }
    this.#name(this.#id);

    listeners.onReplaced = (id, fork) => {
      if (id !== this.#id) return;
      if (!fork) return this.#catchUp();
      this.#name(fork);
      part("#forked").hidden = false;
    };
    addEventListener("storage", ({ key }) => keysOf(this.#id).includes(key ?? "") && this.#catchUp());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#catchUp());
    addEventListener("online", () => this.sync());
    // A request that makes a guest could cross one from the next page.
    document.addEventListener("visibilitychange", () =>
      document.hidden ? hasPlayer() && this.send(true) : this.sync(),
    );
    addEventListener("beforeunload", (event) => {
      if (!isInBrowser(this.#id) && !read(this.#id)?.isSent) event.preventDefault();
    });
    addEventListener("hashchange", () =>
      location.hash === "#content" ? this.#name(this.#id) : location.reload(),
    );
  }

  get draft() {
    return load(this.#id)?.draft ?? emptyDraft(ownName);
  }

  /** @param {Draft} draft */
  save(draft) {
    this.#wantsLatest = false;
    save(this.#id, draft);
    part("#editor").dataset.saved = "false";
    this.#sendIn(AFTER_MS);
  }

  async sync() {
    await fetchDrafts();
    const [latest] = loadAll();
    if (this.#wantsLatest && latest && latest.id !== this.#id) {
      this.#name(latest.id);
      this.onDraft(latest.draft, true);
    }
    this.#wantsLatest = false;
    await this.send();
  }

  async send(keepalive = false) {
    clearTimeout(this.#timer);
    const problems = await sendDrafts(keepalive);
    const problem = problems.get(this.#id);
    const isSent = read(this.#id)?.isSent !== false;
    const where = isInBrowser(this.#id)
      ? gettext("Your draft is saved in this browser only.")
      : gettext("This browser cannot save your draft. Export it before you leave.");
    write(part("#unsaved"), problem ? joinSentences(problem.message, where) : "");
    part("#unsaved").hidden = !problem;
    part("#editor").dataset.saved = String(isSent);
    if (problem?.mayPass) this.#sendIn(AGAIN_MS);
    else if (!problem && !isSent) this.#sendIn(AFTER_MS);
  }

  /** @param {number} ms */
  #sendIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send(), ms);
  }

  #catchUp() {
    const stored = load(this.#id);
    if (stored) this.onDraft(stored.draft, false);
  }

  /** @param {string} id */
  #name(id) {
    this.#id = id;
    noteOpen(id);
    history.replaceState(null, "", `${config.page}#${id}`);
  }
}
