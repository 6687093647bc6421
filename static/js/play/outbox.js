// What a page keeps in local storage. docs/developers/front-end.md describes the keys.
/** @import { LoggedStroke, State } from "./api.js" */
/** @import { Span } from "./clock.js" */
/** What a page has yet to tell the server.
 * @typedef {{player: string, attempt: number | null, base: number, strokes: LoggedStroke[], timer?: number,
 *   after: number | null, wall: number[] | null, pause: boolean | null, pressedAt: number, closed: string[],
 *   ms: number, shown: Span[], unplaced: Span[]}} Unsent */
import { cellsOf } from "../grid/board.js";
import { cellsAt, NOTES } from "../grid/notes.js";
import { newId } from "./journal.js";

const VERSION = 1;
const MOST_GRIDS = 30;
const MOST_STROKES_A_GRID = 1000;
const DEFAULTS = {
  after: null,
  wall: null,
  pause: null,
  pressedAt: 0,
  closed: [],
  ms: 0,
  shown: [],
  unplaced: [],
};

/** Where storage is blocked, full or damaged, play goes on without it.
 * @template T @param {() => T} use @returns {T | undefined} */
export function tryTo(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} account */
export const prefixOf = (account) => (account ? `tapa:account:${account}:` : "tapa:guest:");

/** Version 1.0 stored no spans. Its strokes have a `spell`, and the last one's `at` is the page's timer.
 * @param {Storage} storage */
function migrate(storage) {
  for (const key of Object.keys(storage).filter((key) => /^tapa:.*:unsent:/.test(key))) {
    tryTo(() => {
      const text = storage.getItem(key) ?? "";
      if (!text.includes('"spell"')) return;
      const old = JSON.parse(text, (name, value) => (name === "spell" ? undefined : value));
      const timer = Math.max(...old.strokes.map((/** @type {LoggedStroke} */ { at }) => at));
      if (old.version === VERSION) storage.setItem(key, JSON.stringify({ ...old, timer }));
    });
  }
}

export class Outbox {
  /** Each page writes under a key of its own, so tabs never overwrite each other. */
  page = newId();
  #key = "";
  #storage;
  #isFree;

  /** @param {string} account the signed-in player's key, or "" @param {string} slug
   * @param {(cell: number) => boolean} isFree whether a cell can be marked @param {() => Storage} storage */
  constructor(account, slug, isFree = Number.isInteger, storage = () => localStorage) {
    this.account = account;
    this.slug = slug;
    this.#isFree = isFree;
    this.#storage = storage;
    tryTo(() => migrate(storage()));
  }

  /** Returns whether the browser took it. @param {Unsent | null} unsent */
  keep(unsent) {
    const key = `${prefixOf(this.account)}unsent:${this.slug}:${this.page}`;
    if (unsent && !this.#write(key, JSON.stringify({ version: VERSION, ...unsent }))) return false;
    if (key !== this.#key || !unsent) this.remove([{ key: this.#key }]);
    this.#key = key;
    return true;
  }

  /** Makes room if need be, by deleting what the server can send again. @param {string} key @param {string} text */
  #write(key, text) {
    const isWritten = () => tryTo(() => this.#storage().setItem(key, text) ?? true);
    if (isWritten()) return true;
    // Unsent marks open offline only on the grid that they were made on.
    const needed = new Set([this.slug, ...this.list().map(({ slug }) => slug)]);
    const spare = this.#read("tapa:")
      .filter((each) => /:(grid|progress):/.test(each.key) && !needed.has(each.key.split(":").at(-1) ?? ""))
      .sort((a, b) => a.value.now - b.value.now);
    return spare.some((each) => {
      this.remove([each]);
      return isWritten();
    });
  }

  /** Whether what this page kept has gone, as when another has taken it over. */
  get wasTaken() {
    return !!this.#key && tryTo(() => this.#storage().getItem(this.#key)) === null;
  }

  /** What other pages left for any puzzle, oldest first. A guest's goes to whoever signs in. */
  list() {
    const owners = [...new Set([this.account, ""])];
    const found = owners.flatMap((owner) => this.#read(`${prefixOf(owner)}unsent:`));
    return found
      .filter(({ key, value }) => key !== this.#key && tryTo(() => this.#isSound(value)))
      .map(({ key, value }) => ({
        key,
        slug: key.split(":").at(-2) ?? "",
        unsent: /** @type {Unsent} */ ({ ...DEFAULTS, ...value }),
      }))
      .sort((a, b) => (a.unsent.strokes[0]?.at ?? 0) - (b.unsent.strokes[0]?.at ?? 0));
  }

  /** The slugs of the puzzles for which they left marks. */
  withMarks() {
    const marked = this.list().filter(({ unsent }) => unsent.strokes.length);
    return new Set(marked.map(({ slug }) => slug));
  }

  /** What other pages left for this puzzle. */
  peek() {
    return this.list().filter(({ slug }) => slug === this.slug);
  }

  /** @param {{key: string}[]} taken */
  remove(taken) {
    for (const { key } of taken) tryTo(() => this.#storage().removeItem(key));
  }

  /** Keeps the server's last word, so that the puzzle opens as it was without a connection.
   * @param {State} state with its whole log */
  remember(state) {
    const prefix = `${prefixOf(this.account)}grid:`;
    const key = prefix + this.slug;
    tryTo(() => {
      if (state.strokes.length > MOST_STROKES_A_GRID) return this.remove([{ key }]);
      if (!this.#storage().getItem(key)) {
        const newestFirst = this.#read(prefix).sort((a, b) => b.value.now - a.value.now);
        this.remove(newestFirst.slice(MOST_GRIDS - 1));
      }
      this.#storage().setItem(key, JSON.stringify({ version: VERSION, ...state }));
    });
  }

  /** @returns {State | undefined} */
  recall() {
    return tryTo(() => {
      const state = JSON.parse(this.#storage().getItem(`${prefixOf(this.account)}grid:${this.slug}`) ?? "");
      return state.version === VERSION && this.#isSound(state) ? state : undefined;
    });
  }

  /** What is remembered of every puzzle. */
  recallAll() {
    const prefix = `${prefixOf(this.account)}grid:`;
    return this.#read(prefix)
      .filter(({ value }) => tryTo(() => this.#isSound(value)))
      .map(({ key, value }) => ({ slug: key.slice(prefix.length), state: /** @type {State} */ (value) }));
  }

  /** @param {{strokes: LoggedStroke[], shown?: Span[], unplaced?: Span[]}} value */
  #isSound({ strokes, shown = [], unplaced = [] }) {
    const isSpan = (/** @type {Span} */ [start, end]) => 0 <= start && start <= end;
    const notes = strokes.flatMap((stroke) => Object.entries(stroke.notes ?? {}));
    const cells = [...strokes.flatMap(cellsOf), ...notes.flatMap(([place]) => cellsAt(place))];
    const areKnown = notes.every(([, note]) => !note || NOTES.includes(note));
    return areKnown && cells.every(this.#isFree) && [...shown, ...unplaced].every(isSpan);
  }

  /** @param {string} prefix */
  #read(prefix) {
    return (tryTo(() => Object.keys(this.#storage())) ?? [])
      .filter((key) => key.startsWith(prefix))
      .map((key) => ({ key, value: tryTo(() => JSON.parse(this.#storage().getItem(key) ?? "")) }))
      .filter(({ value }) => value?.version === VERSION);
  }
}
