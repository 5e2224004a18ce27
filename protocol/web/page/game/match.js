// A game being played: who moves which side, the clock, and an end that the board does not show.

import { Clock } from "./clock.js";
import { sideToMove } from "./fen.js";
import { opponentOf } from "./game.js";
import { LEVELS, MOVE_LIMIT } from "./levels.js";
import { restore, save } from "./saved.js";
import { scoreOf, scoreText } from "./score.js";

/** @import { Outcome } from "../protocol/referee.js" */
/** @import { Color, Game, Ply, Times } from "./game.js" */

/**
 * @typedef {object} Terms
 * @property {Color | "both" | "neither"} human
 * @property {number} level From 1.
 * @property {{base: number, increment: number} | null} time In milliseconds.
 */

/**
 * @typedef {{game: Game, terms: Terms, flipped: boolean, verdict: Outcome | null, times?: Times}} Saved
 */

/** @type {Terms} */
export const FIRST_TERMS = { human: "white", level: 2, time: null };

export class Match {
  /** @type {Outcome | null} A resignation or a fallen flag. */
  verdict = null;

  /**
   * @param {Game} game
   * @param {Terms} terms
   */
  constructor(game, terms) {
    this.game = game;
    this.terms = terms;
    this.flipped = terms.human === "black";
    this.clock = this.#clockAt(game.last);
  }

  /**
   * @param {Game} game
   * @param {Terms} terms
   */
  static begin(game, terms) {
    const match = new Match(game, terms);
    const today = new Date();
    const date = [today.getFullYear(), today.getMonth() + 1, today.getDate()];
    game.tags = {
      Event: "Casual game",
      Date: date.map((number) => `${number}`.padStart(2, "0")).join("."),
      White: match.#nameOf("white"),
      Black: match.#nameOf("black"),
    };
    return match;
  }

  static restore() {
    const saved = restore(
      "play",
      (/** @type {Saved} */ { terms }) =>
        terms.level - 1 in LEVELS && ["white", "black", "both", "neither"].includes(terms.human),
    );
    if (!saved) return null;
    const { game, terms, flipped, verdict, times } = saved;
    return Object.assign(
      new Match(game, terms),
      { flipped, verdict },
      times && { clock: new Clock(times) },
    );
  }

  save() {
    const { game, terms, flipped, verdict, clock } = this;
    /** @type {Saved} */
    const saved = { game, terms, flipped, verdict, times: clock?.times };
    save("play", saved);
  }

  get level() {
    return LEVELS[this.terms.level - 1];
  }

  get toMove() {
    return sideToMove(this.game.plies[this.game.last].fen);
  }

  /** @param {Color} color */
  isHuman(color) {
    return this.terms.human === color || this.terms.human === "both";
  }

  /** The words after `go` for the engine's move. */
  limits() {
    if (!this.clock) return MOVE_LIMIT;
    const { white, black } = this.clock.times;
    const increment = this.terms.time?.increment;
    return `wtime ${white} btime ${black} winc ${increment} binc ${increment} ${MOVE_LIMIT}`;
  }

  /** @param {Ply} ply */
  add(ply) {
    if (this.clock) {
      const { times } = this.clock;
      ply.times = {
        ...times,
        [this.toMove]: times[this.toMove] + (this.terms.time?.increment ?? 0),
      };
      this.clock = new Clock(ply.times);
    }
    const { game } = this;
    if (game.cursor === game.last) game.cursor++;
    game.plies = [...game.plies, ply];
  }

  /** The ply that a take-back returns to: the last one before now with a person to move. */
  get takeBackTo() {
    const { plies, last } = this.game;
    if (this.verdict && this.isHuman(this.toMove)) return last;
    return plies.findLastIndex((ply, index) => index < last && this.isHuman(sideToMove(ply.fen)));
  }

  takeBack() {
    this.game.cutAfter(this.takeBackTo);
    this.clock = this.#clockAt(this.game.last);
    this.verdict = null;
  }

  /**
   * @param {Color} loser
   * @param {"time" | "resignation"} reason
   */
  forfeit(loser, reason) {
    this.verdict = { winner: opponentOf(loser), reason };
  }

  /** The game as it goes to the analysis board and into PGN. */
  record() {
    const game = this.game.copy();
    if (this.verdict) {
      game.tags.Result = scoreText(scoreOf(this.verdict)).replace("–", "-");
      game.tags.Termination = this.verdict.reason === "time" ? "time forfeit" : "normal";
    }
    return game;
  }

  /** @param {number} index */
  #clockAt(index) {
    const { time } = this.terms;
    return (
      time && new Clock(this.game.plies[index].times ?? { white: time.base, black: time.base })
    );
  }

  /** @param {Color} color */
  #nameOf(color) {
    if (this.terms.human === "both") return color === "white" ? "White" : "Black";
    return this.isHuman(color) ? "You" : `Leaper, level ${this.terms.level}`;
  }
}
