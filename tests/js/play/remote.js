// Runs browsers.js for tests/puzzles_app/play/devices.py, which gives the orders and is the server.
// Each line on standard input is an order, or the reply to a request that was written to standard output.
import { readSync, writeSync } from "node:fs";
import { Refusal } from "../../../static/js/play/api.js";
import { outcome } from "../../../static/js/play/journal.js";
import { sendAll } from "../../../static/js/play/waiting.js";
import { Browser, settle } from "./browsers.js";

const buffer = Buffer.alloc(1 << 20);

function exchange(message) {
  writeSync(1, `${JSON.stringify(message)}\n`);
  let length = 0;
  do {
    const count = readSync(0, buffer, length, buffer.length - length);
    if (!count) process.exit();
    length += count;
  } while (buffer[length - 1] !== 10);
  return JSON.parse(buffer.toString("utf8", 0, length));
}

let browsers = {};

/** A page that has closed is never told of a reply. */
function poster(device, isGone = () => false) {
  return async (path, body) => {
    await null;
    const reply = exchange({ request: { device, path, body } });
    if (isGone()) await new Promise(() => {});
    if (reply.error) throw new Refusal(reply.error, reply.message);
    return { ...reply, interval: 0 };
  };
}

const orders = {
  reset: () => (browsers = {}),
  pass: ({ ms }) => Object.values(browsers).map((browser) => browser.pass(ms)),
  setDate: ({ browser, by }) => (browser.date += by),
  store: ({ browser, key, value }) => browser.storage.setItem(key, JSON.stringify(value)),
  boot: ({ browser, account, cookie }) => browser.boot(account, cookie),
  open({ browser, device, tab, account, slug }) {
    const post = poster(device, () => browser.tabs.get(tab)?.saver !== saver);
    const saver = browser.open(tab, account, slug, post);
    saver.setVisible(true);
  },
  close({ browser, tab, saver }) {
    saver.setVisible(false);
    browser.tabs.delete(tab);
  },
  sleep({ browser, ms, ticks }) {
    browser.date += ms;
    for (const tab of browser.tabs.values()) tab.tick += ticks ? ms : 0;
  },
  sendWaiting: ({ browser, device, account }) =>
    sendAll(
      (slug) => browser.outbox(account, slug),
      poster(device),
      "",
      () => ({ tick: 0, date: browser.date }),
    ),
  call: ({ saver, method, args }) => saver[method](...args)?.catch(() => {}),
};

function view({ saver: { attempt, trouble } }) {
  const { isPaused, isSolved, journal, clock } = attempt;
  const { black = [], white = [] } = outcome(journal.strokes);
  const [unsent, ms] = [journal.unsent.length, clock.ms];
  return { ...attempt, isPaused, isSolved, trouble: trouble?.code ?? null, black, white, unsent, ms };
}

for (let answer = {}; ; ) {
  const order = exchange(answer);
  if (order.device) browsers[order.device] ??= new Browser();
  const browser = browsers[order.device];
  const value = await orders[order.order]({ ...order, browser, saver: browser?.tabs.get(order.tab)?.saver });
  await settle();
  const tabs = Object.values(browsers).flatMap((each) =>
    [...each.tabs].map(([name, tab]) => [name, view(tab)]),
  );
  answer = { value: value === true, tabs: Object.fromEntries(tabs), storage: browser?.storage };
}
