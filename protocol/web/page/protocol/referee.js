// All that the page knows of the game, it asks here.

import { Game } from "../game/game.js";
import { answerTo, wordsAfter } from "./session.js";

/** @import { Color, Ply } from "../game/game.js" */
/** @import { Session } from "./session.js" */

/**
 * @typedef {{winner: Color | "draw", reason: string}} Outcome
 * @typedef {{legal: string[], outcome: Outcome | null}} Facts
 * @typedef {object} Rules
 * @property {string[]} presets
 * @property {string} start The start position.
 * @property {Map<string, number>} strengths By upper-case letter.
 * @property {Map<string, string>} terrain By square, such as "water" or "white-trap".
 * @property {{name: string, on: boolean, meaning: string}[]} switches
 * @property {number} moveLimit
 */

/** @param {string} rules */
export const rulesCommand = (rules) => `setrules ${rules}`;

/**
 * @param {Game} game
 * @param {number} ply
 */
export function positionCommand(game, ply) {
  const moves = game.moves.slice(0, ply).join(" ");
  return `position fen ${game.plies[0].fen}${moves && ` moves ${moves}`}`;
}

export class Referee {
  #session;
  /** @type {Map<string, Rules>} */
  #rules = new Map();
  /** @type {WeakMap<Ply, Facts>} A ply belongs to one history under one set of rules. */
  #facts = new WeakMap();

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {string} name Such as "common OwnTrapsWeaken=true". */
  async rules(name) {
    const rules = this.#rules.get(name) ?? readRules(await this.#ask(name, ["rules"]));
    this.#rules.set(name, rules);
    return rules;
  }

  /**
   * @param {Game} game
   * @param {number} index
   */
  async facts(game, index) {
    const ply = game.plies[index];
    const commands = [positionCommand(game, index), "moves", "status"];
    const facts = this.#facts.get(ply) ?? readFacts(await this.#ask(game.rules, commands));
    this.#facts.set(ply, facts);
    return facts;
  }

  /**
   * What a move leads to. The game is left as it is.
   * @param {Game} game
   * @param {number} index
   * @param {string} move
   * @returns {Promise<Ply>}
   */
  async after(game, index, move) {
    const commands = [positionCommand(game, index), `move ${move}`, "fen", "moves", "status"];
    const lines = await this.#ask(game.rules, commands);
    const ply = { move, fen: answerTo(lines, "fen").join(" ") };
    this.#facts.set(ply, readFacts(lines));
    return ply;
  }

  /**
   * Checks a game from outside. What comes back is in the server's words, not the sender's.
   * @param {string} rules
   * @param {string | null} fen Null for the start position.
   * @param {string[]} moves
   */
  async game(rules, fen = null, moves = []) {
    const start = fen === null ? "startpos" : `fen ${fen}`;
    const position = `position ${start}${moves.length > 0 ? ` moves ${moves.join(" ")}` : ""}`;
    return readGame(await this.#ask(rules, [position, "history", "rules"]));
  }

  /**
   * The first game of a PGN text, and how many it holds.
   * @param {string} rules For a game that names none.
   * @param {string} text
   */
  async loadPgn(rules, text) {
    const lines = await this.#session.ask({
      settings: [rulesCommand(rules)],
      commands: [`pgn load ${encodeURIComponent(text)}`, "history", "rules"],
      unsettles: true,
    });
    const game = readGame(lines);
    for (const [name, value = ""] of wordsAfter(lines, "pgn tag")) {
      if (Game.TAGS.includes(name)) game.tags[name] = decodeURIComponent(value);
    }
    return { game, count: Number(answerTo(lines, "pgn game").at(-1)) };
  }

  /** @param {Game} game */
  async pgn(game) {
    const tags = Object.entries(game.lineTags).map(
      ([name, value]) => `${name}=${encodeURIComponent(value)}`,
    );
    const commands = [positionCommand(game, game.last), ["pgn save", ...tags].join(" ")];
    return decodeURIComponent(answerTo(await this.#ask(game.rules, commands), "pgn text")[0]);
  }

  /**
   * @param {string} rules
   * @param {string[]} commands
   */
  #ask(rules, commands) {
    return this.#session.ask({ settings: [rulesCommand(rules)], commands });
  }
}

/**
 * @param {string[]} lines
 * @returns {Facts}
 */
function readFacts(lines) {
  const [state, reason] = answerTo(lines, "status");
  if (state === "playing") return { legal: answerTo(lines, "moves"), outcome: null };
  return { legal: [], outcome: { winner: /** @type {Outcome["winner"]} */ (state), reason } };
}

/** @param {string[]} lines */
function readGame(lines) {
  return new Game(answerTo(lines, "rules name").join(" "), [
    { move: "", fen: answerTo(lines, "history start").join(" ") },
    ...wordsAfter(lines, "history move").map(([move, ...fen]) => ({ move, fen: fen.join(" ") })),
  ]);
}

/**
 * @param {string[]} lines
 * @returns {Rules}
 */
function readRules(lines) {
  const animals = wordsAfter(lines, "rules animal");
  const terrain = wordsAfter(lines, "rules terrain");
  return {
    presets: answerTo(lines, "rules presets"),
    start: answerTo(lines, "rules start").join(" "),
    strengths: new Map(animals.map(([letter, , strength]) => [letter, Number(strength)])),
    terrain: new Map(terrain.flatMap(([kind, ...squares]) => squares.map((at) => [at, kind]))),
    switches: wordsAfter(lines, "rules switch").map(([name, value, ...meaning]) => ({
      name,
      on: value === "true",
      meaning: meaning.join(" "),
    })),
    moveLimit: Number(answerTo(lines, "rules move-limit")[0]),
  };
}
