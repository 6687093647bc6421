// An account's settings follow it between devices. What the server has yet to hear of waits in the storage.
/** @typedef {Record<string, unknown>} Values */
import { send } from "./api.js";
import { prefixOf, tryTo } from "./outbox.js";

export class AccountSettings {
  /** What this page has changed, which a reply that was already on its way must not undo. @type {Values} */
  #changed = {};
  /** Where the storage is blocked. @type {Values} */
  #held = {};
  /** @type {Promise<unknown>} */ #sending = Promise.resolve();

  /** @param {string} url @param {string} account the player's key, or "" for a guest */
  constructor(url, account) {
    this.url = url;
    this.account = account;
    addEventListener("online", () => this.#send());
  }

  get #key() {
    return `${prefixOf(this.account)}settings`;
  }

  /** @returns {Values} */
  get #unsent() {
    return { ...tryTo(() => JSON.parse(localStorage.getItem(this.#key) ?? "{}").changes), ...this.#held };
  }

  /** @param {Values} changes */
  #keep(changes) {
    const isKept = tryTo(
      () => localStorage.setItem(this.#key, JSON.stringify({ version: 1, changes })) ?? true,
    );
    this.#held = isKept ? {} : changes;
  }

  /** @param {Values} changes */
  change(changes) {
    if (!this.account) return;
    Object.assign(this.#changed, changes);
    this.#keep({ ...this.#unsent, ...changes });
    this.#send();
  }

  /** Returns the settings that now hold. What was chosen here and never for the account becomes the account's.
   * @param {Values} stored on the server @param {Values} chosen in this browser */
  receive(stored, chosen) {
    const unknown = Object.entries(chosen).filter(([name]) => !(name in stored));
    const unsent = { ...Object.fromEntries(unknown), ...this.#unsent };
    this.#keep(unsent);
    this.#send();
    const changed = this.#changed;
    this.#changed = {};
    return { ...stored, ...changed, ...unsent };
  }

  #send() {
    this.#sending = this.#sending
      .then(async () => {
        const sent = this.#unsent;
        if (!this.account || !Object.keys(sent).length) return;
        await send(this.url, { ...sent, account: this.account }, true);
        this.#keep(
          Object.fromEntries(Object.entries(this.#unsent).filter(([name, value]) => sent[name] !== value)),
        );
      })
      // They go with the next change, connection or page.
      .catch(() => {});
  }
}
