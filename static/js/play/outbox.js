/** @import { Entry } from "./api.js" */
/** @typedef {{version: number, player: string, attempt: number | null, base: number, strokes: Entry[]}} Parcel */
import { cellsOf } from "../grid/board.js";
import { newId } from "./journal.js";

const VERSION = 1;

/** Unsent strokes in local storage. Each page writes under a key of its own, so tabs never overwrite each other.
 * Where storage is blocked or full, play goes on without it. */
export class Outbox {
  #page = newId();
  #key = "";

  /** @param {string} slug @param {string[]} clues */
  constructor(slug, clues) {
    this.slug = slug;
    this.clues = clues;
  }

  /** @param {string} account whose parcel it is, or "" for a guest's @param {Omit<Parcel, "version">} parcel */
  keep(account, parcel) {
    const key = `tapa:${account ? `account:${account}` : "guest"}:unsent:${this.slug}:${this.#page}`;
    try {
      if (key !== this.#key || !parcel.strokes.length) localStorage.removeItem(this.#key);
      if (parcel.strokes.length) localStorage.setItem(key, JSON.stringify({ version: VERSION, ...parcel }));
    } catch {}
    this.#key = key;
  }

  /** Removes and returns the parcels that other pages left for this puzzle, oldest first.
   * @param {(parcel: Parcel) => boolean} isOurs */
  collect(isOurs) {
    /** @type {Parcel[]} */
    const parcels = [];
    try {
      for (const key of Object.keys(localStorage)) {
        const parcel = key !== this.#key && key.includes(`:unsent:${this.slug}:`) && this.#read(key);
        if (!parcel || !isOurs(parcel)) continue;
        parcels.push(parcel);
        localStorage.removeItem(key);
      }
    } catch {}
    return parcels.sort((a, b) => a.strokes[0].at - b.strokes[0].at);
  }

  /** @param {string} key */
  #read(key) {
    try {
      /** @type {Parcel} */
      const parcel = JSON.parse(localStorage.getItem(key) ?? "");
      const fits = parcel.strokes.flatMap(cellsOf).every((cell) => this.clues[cell] === "");
      return parcel.version === VERSION && parcel.strokes.length && fits ? parcel : null;
    } catch {
      return null;
    }
  }
}
