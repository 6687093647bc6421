// Browsers without a DOM: the real boot script and saver, on a clock and a storage that a test controls.
import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { Outbox } from "../../../static/js/play/outbox.js";
import { Saver } from "../../../static/js/play/saver.js";

const BOOT = readFileSync(new URL("../../../static/js/site/boot.js", import.meta.url), "utf8");

/** Lets every request that can be answered run its course. */
export const settle = () => new Promise(setImmediate);

class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

export class Browser {
  storage = new Storage();
  /** The device's date. */
  date = 1_700_000_000_000;
  tabs = new Map();

  /** What every page does first. Says whether it tells of a lost session. */
  boot(account, cookie = "") {
    const attributes = {};
    const documentElement = {
      dataset: {},
      hasAttribute: (name) => name in attributes,
      toggleAttribute: (name, on) => (attributes[name] = on),
    };
    runInNewContext(BOOT, {
      document: { documentElement, cookie: `tapa_player=${account ? `${account}:ann` : "guest"}; ${cookie}` },
      localStorage: this.storage,
      addEventListener() {},
    });
    return attributes["data-signed-out"];
  }

  outbox(account, slug) {
    return new Outbox(account, slug, Number.isInteger, () => this.storage);
  }

  /** Loads a play page, which is not yet showing. Its monotonic clock starts at 0. */
  open(name, account, slug, post) {
    const tab = { tick: 0 };
    tab.saver = new Saver(this.outbox(account, slug), post, () => ({ tick: tab.tick, date: this.date }));
    tab.saver.restore();
    this.tabs.set(name, tab);
    return tab.saver;
  }

  /** At most a second at a time. */
  pass(ms) {
    this.date += ms;
    for (const tab of this.tabs.values()) {
      tab.tick += ms;
      tab.saver.tick();
    }
  }
}
