// Searches and table probes, on a session of their own so that the board stays responsive.

import { sideToMove } from "../game/fen.js";
import { positionCommand, rulesCommand } from "./referee.js";
import { answerTo, field, wordsAfter } from "./session.js";

/** @import { Game } from "../game/game.js" */
/** @import { Score } from "../game/score.js" */
/** @import { Session } from "./session.js" */

/**
 * @typedef {{place: number, depth: number, speed: number, score: Score, moves: string[]}} Line
 * @typedef {{result: string, plies: number}} Value "win", "draw" or "loss", for the side to move.
 * @typedef {Value & {moves: (Value & {move: string})[]}} Endgame
 * @typedef {object} Search
 * @property {() => string} limits The words after `go`.
 * @property {AbortSignal} signal
 * @property {Record<string, number>} [options]
 * @property {(line: Line) => void} [onLine]
 */

export class Engine {
  #session;
  /** @type {Record<string, string> | null} */
  #defaults = null;
  /** @type {Set<string>} The options that some search has set. */
  #touched = new Set();

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * @param {Game} game
   * @param {number} index
   * @param {Search} search
   */
  async search(game, index, { limits, signal, options = {}, onLine }) {
    const position = positionCommand(game, index);
    const sign = sideToMove(game.plies[index].fen) === "white" ? 1 : -1;
    /** @type {Score | undefined} */
    let score;
    const lines = await this.#session.ask({
      settings: await this.#settings(game, options),
      commands: () => [position, `go ${limits()}`],
      signal,
      onLine(text) {
        const line = readLine(text.split(" "), sign);
        if (line?.place === 1) score = line.score;
        if (line) onLine?.(line);
      },
    });
    return { move: answerTo(lines, "bestmove")[0], score };
  }

  /**
   * Null when the tables do not cover the position.
   * @param {Game} game
   * @param {number} index
   * @param {AbortSignal} signal
   * @param {Record<string, number>} options Those of the search that follows.
   * @returns {Promise<Endgame | null>}
   */
  async probe(game, index, signal, options) {
    const commands = [`tb probe ${game.plies[index].fen}`];
    const settings = await this.#settings(game, options);
    const lines = await this.#session.ask({ settings, commands, signal });
    const [result, plies = 0] = answerTo(lines, "tb");
    if (result === "unknown") return null;
    const moves = wordsAfter(lines, "tb move").map(([move, result, plies = 0]) => ({
      move,
      result,
      plies: Number(plies),
    }));
    return { result, plies: Number(plies), moves };
  }

  /**
   * The rules and the options; one that an earlier search changed goes back to its default.
   * @param {Game} game
   * @param {Record<string, number>} options
   */
  async #settings(game, options) {
    const defaults = (this.#defaults ??= await this.#readDefaults());
    for (const name of Object.keys(options)) this.#touched.add(name);
    const values = [...this.#touched].map(
      (name) => `setoption name ${name} value ${options[name] ?? defaults[name]}`,
    );
    return [rulesCommand(game.rules), ...values];
  }

  async #readDefaults() {
    const options = wordsAfter(await this.#session.ask({ commands: ["uci"] }), "option name");
    return Object.fromEntries(
      options.map((words) => [
        words.slice(0, words.indexOf("type")).join(" "),
        field(words, "default") ?? "",
      ]),
    );
  }
}

/**
 * An `info` line with an exact score, which becomes White's.
 * @param {string[]} words
 * @param {number} sign
 * @returns {Line | null}
 */
function readLine(words, sign) {
  if (words[0] !== "info" || words[1] === "string" || !words.includes("pv")) return null;
  if (words.includes("lowerbound") || words.includes("upperbound")) return null;
  const unit = field(words, "score") === "mate" ? "mate" : "cp";
  return {
    place: Number(field(words, "multipv") ?? 1),
    depth: Number(field(words, "depth")),
    speed: Number(field(words, "nps") ?? 0),
    score: { unit, value: sign * Number(field(words, unit)) },
    moves: words.slice(words.indexOf("pv") + 1),
  };
}
