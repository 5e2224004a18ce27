/** @import { Score } from "./score.js" */

/**
 * @typedef {"white" | "black"} Color
 * @typedef {Record<Color, number>} Times Milliseconds left.
 * @typedef {object} Ply A position, and the move that led to it.
 * @property {string} move Empty at the start.
 * @property {string} fen
 * @property {Score} [score]
 * @property {Times} [times]
 */

/**
 * @param {Color} color
 * @returns {Color}
 */
export const opponentOf = (color) => (color === "white" ? "black" : "white");

/** A record of moves with a cursor. Straying from it opens a variation, and the record is kept. */
export class Game {
  /** The PGN tags that a game carries along. */
  static TAGS = ["Event", "Site", "Date", "Round", "White", "Black", "Result", "Termination"];

  /** @type {Record<string, string>} */
  tags = {};
  /** @type {{fork: number, mainLine: Ply[]} | null} `fork` is the last ply that both share. */
  variation = null;

  /**
   * @param {string} rules Such as "common OwnTrapsWeaken=true".
   * @param {Ply[]} plies
   */
  constructor(rules, plies) {
    this.rules = rules;
    this.plies = plies;
    this.cursor = this.last;
  }

  get last() {
    return this.plies.length - 1;
  }

  get current() {
    return this.plies[this.cursor];
  }

  get moves() {
    return this.plies.slice(1).map((ply) => ply.move);
  }

  /** The tags that hold for the line on the board: a result belongs to the main line's end. */
  get lineTags() {
    return this.variation ? this.#tagsWithoutResult : this.tags;
  }

  get #tagsWithoutResult() {
    const isKept = (/** @type {string[]} */ [name]) => name !== "Result" && name !== "Termination";
    return Object.fromEntries(Object.entries(this.tags).filter(isKept));
  }

  /** @param {number} index */
  goTo(index) {
    this.cursor = Math.min(this.last, Math.max(0, index));
  }

  /**
   * Plays a move at the cursor.
   * @param {Ply} ply
   */
  play(ply) {
    const next = this.cursor + 1;
    if (this.variation?.fork === this.cursor && this.variation.mainLine[next].move === ply.move) {
      this.leaveVariation();
    }
    if (this.plies[next]?.move !== ply.move) {
      if (this.variation) this.variation.fork = Math.min(this.variation.fork, this.cursor);
      else if (this.cursor < this.last)
        this.variation = { fork: this.cursor, mainLine: this.plies };
      else this.tags = this.#tagsWithoutResult;
      this.plies = [...this.plies.slice(0, next), ply];
    }
    this.cursor = next;
  }

  leaveVariation() {
    if (!this.variation) return;
    this.plies = this.variation.mainLine;
    this.cursor = this.variation.fork;
    this.variation = null;
  }

  /** @param {number} index The ply that becomes the last. */
  cutAfter(index) {
    this.plies = this.plies.slice(0, index + 1);
    this.cursor = this.last;
  }

  copy() {
    const copy = new Game(this.rules, [...this.plies]);
    return Object.assign(copy, { tags: { ...this.tags }, cursor: this.cursor });
  }
}
