/** @import { Stroke } from "../grid/board.js" */
/** @import { Grid } from "../grid/mount.js" */
/** @import { State } from "./api.js" */
import { post, Refusal } from "./api.js";
import { Journal, newId } from "./journal.js";
import { Outbox } from "./outbox.js";

const REPORT_MS = 25_000;
const RETRY_MS = 5000;
/** How long a device that has just woken is given to find its network. */
const WAKING_MS = 15_000;
const BATCH = 200;
/** Browsers refuse a larger request from a page that is closing. */
const PARTING_BYTES = 30_000;

/** Keeps a grid and its attempt on the server in step, one request at a time. */
export class Saver {
  journal = new Journal();
  /** The server's last word; null until the attempt is open. @type {State | null} */
  state = null;
  /** Why the last request failed, if it did. @type {Refusal | null} */
  trouble = null;
  /** @type {"running" | "paused" | "away"} */
  clock = "running";
  /** @type {(state: State) => void} */
  onState = () => {};
  onChange = () => {};
  /** Someone else is now signed in, or nobody is. */
  onStranger = () => {};

  #player;
  #account;
  #outbox;
  #spell = 0;
  #batch = BATCH;
  #isFull = false;
  #mustOpen = true;
  #again = false;
  #round = 0;
  #restUntil = 0;
  #wakingUntil = 0;
  #timer = 0;
  #isBusy = false;
  /** @type {Promise<unknown>} */ #queue = Promise.resolve();
  /** @type {Promise<void> | null} */ #waiting = null;

  /** @param {Grid} grid @param {string} slug @param {string} account the signed-in player's key, or "" */
  constructor(grid, slug, account) {
    this.grid = grid;
    this.slug = slug;
    this.#player = this.#account = account;
    this.#outbox = new Outbox(slug, grid.puzzle.clues);
  }

  /** @param {Stroke} stroke @param {number} at */
  add(stroke, at) {
    this.journal.unsent.push({ ...stroke, id: newId(), at: Math.round(at), spell: this.#spell });
    this.#keep();
    this.onChange();
    this.sync();
  }

  /** Sends what is unsent, or just reports in. It never rejects: see `trouble`. */
  sync() {
    this.#waiting ??= this.#inTurn(async () => {
      this.#waiting = null;
      if (performance.now() >= this.#restUntil) await this.#attempt();
    });
    return this.#waiting;
  }

  /** @param {Saver["clock"]} clock */
  setClock(clock) {
    if (clock === this.clock) return;
    this.clock = clock;
    // A page that is closing cannot wait its turn.
    if (clock === "away" && this.#isBusy && this.state) this.#save(this.state).catch(() => {});
    // Nor should it begin an attempt: the reply, which tells a new guest who they are, would be lost.
    if (clock !== "away" || this.state) this.sync();
  }

  /** After a long sleep or absence. Strokes from now on must not make the server count that time. */
  wake() {
    this.#spell = (this.state?.spell ?? 0) + 1;
    this.#wakingUntil = performance.now() + WAKING_MS;
  }

  /** Begins another attempt. The grid is playable at once. */
  playAgain() {
    this.#round++;
    this.#again = this.#mustOpen = true;
    this.#isFull = false;
    this.#spell = 0;
    this.state = null;
    this.journal = new Journal();
    this.grid.load([]);
    this.onChange();
    this.sync();
  }

  /** Asks for a hint on the marks as they are now. Rejects with a Refusal. */
  askForHint() {
    return this.#inTurn(async () => {
      await this.#attempt();
      if (this.trouble || !this.state) throw this.trouble;
      const base = this.journal.stored.length;
      this.#receive(base, await post(`${this.state.attempt}/hint/`, { base }));
    });
  }

  /** @param {() => Promise<void>} task */
  #inTurn(task) {
    const done = this.#queue.then(() => {
      this.#isBusy = true;
      return task().finally(() => {
        this.#isBusy = false;
      });
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Delivers everything, or notes why not; either way it sets the time of the next try. */
  async #attempt() {
    clearTimeout(this.#timer);
    try {
      await this.#deliver();
      this.trouble = null;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.trouble = error;
    }
    const rest = (this.trouble?.wait ?? 0) * 1000;
    this.#restUntil = performance.now() + rest;
    if (this.trouble || (this.clock === "running" && !this.state?.result)) {
      this.#timer = setTimeout(
        () => {
          this.#restUntil = 0;
          this.sync();
        },
        this.trouble ? rest || RETRY_MS : REPORT_MS,
      );
    }
    this.onChange();
  }

  async #deliver() {
    let hasReopened = false;
    for (;;) {
      try {
        await this.#exchange();
        if (!this.#mustOpen && !this.#sendable().length) break;
      } catch (error) {
        const code = error instanceof Refusal && error.code;
        const sent = this.#sendable().length;
        if ((code === "no_attempt" || code === "behind") && !hasReopened) hasReopened = this.#mustOpen = true;
        else if (code === "too_large" && sent > 1) this.#batch = sent >> 1;
        else if (code === "log_full" && !this.#isFull) this.#isFull = true;
        else throw error;
      }
    }
    if (this.#isFull && this.journal.unsent.length) {
      throw new Refusal("log_full", "This attempt is too long to save, but will count once solved.");
    }
  }

  async #exchange() {
    const round = this.#round;
    if (this.#mustOpen || !this.state) {
      const state = await post("", { puzzle: this.slug, again: this.#again });
      if (round !== this.#round) return;
      this.#open(state);
      // Opening starts the clock.
      if (this.clock === "running") return;
    }
    if (this.#isFull && this.grid.isSolved) this.journal.squash();
    const base = this.journal.stored.length;
    const state = await this.#save(/** @type {State} */ (this.state));
    this.#wakingUntil = 0;
    if (round === this.#round) this.#receive(base, state);
  }

  #sendable() {
    if (performance.now() < this.#wakingUntil || (this.#isFull && !this.grid.isSolved)) return [];
    return this.journal.unsent.slice(0, this.#batch);
  }

  /** @param {State} state */
  #save({ attempt }) {
    const isParting = this.clock === "away";
    const strokes = this.#sendable();
    while (isParting && JSON.stringify(strokes).length > PARTING_BYTES) strokes.pop();
    return post(`${attempt}/`, { base: this.journal.stored.length, strokes, clock: this.clock }, isParting);
  }

  /** @param {State} state */
  #open(state) {
    const isOurs = (/** @type {string} */ key) =>
      key === state.player || state.former.includes(key) || (!key && !this.#account);
    const isStranger = !isOurs(this.#player);
    const { journal, state: earlier } = this;
    if (isStranger || earlier?.attempt !== state.attempt) {
      this.journal = new Journal();
      this.journal.receive(0, state.strokes);
      if (!isStranger) this.journal.adoptEarly(journal.unsent);
    } else journal.receive(0, state.strokes);
    this.#mustOpen = this.#again = false;
    this.#wakingUntil = 0;
    if (isStranger) this.#account = "";

    for (const { player, attempt, base, strokes } of this.#outbox.collect(({ player }) => isOurs(player))) {
      if (attempt === state.attempt) this.journal.adopt(base, strokes);
      else if (attempt === null || player !== state.player) this.journal.adoptEarly(strokes);
    }
    this.#accept(state, true);
    if (isStranger) this.onStranger();
  }

  /** @param {number} base @param {State} state */
  #receive(base, state) {
    this.#accept(state, this.journal.receive(base, state.strokes));
  }

  /** @param {State} state @param {boolean} hasMoved whether the strokes differ from those on the grid */
  #accept(state, hasMoved) {
    if (state.result) this.journal.unsent = [];
    this.state = state;
    this.#spell = state.spell;
    this.#player = state.player;
    // Only an account has former guests: this page's guest has signed in from another tab.
    if (state.former.length) this.#account = state.player;
    this.#keep();
    if (hasMoved || state.result) this.grid.load(this.journal.strokes);
    this.onState(state);
    this.onChange();
  }

  #keep() {
    const { stored, unsent } = this.journal;
    const attempt = this.state?.attempt ?? null;
    this.#outbox.keep(this.#account, { player: this.#player, attempt, base: stored.length, strokes: unsent });
  }
}
