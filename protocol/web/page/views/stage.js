// What playing and analysing share: the board, the move list and the rules panel.

import { Board } from "../board/board.js";
import { placementOf } from "../game/fen.js";
import { describeMove } from "../game/words.js";
import { MoveList } from "../panels/move_list.js";
import { RulesPanel } from "../panels/rules_panel.js";
import { onClick, part, setText } from "../ui/dom.js";
import { causeOf, confirmed, toast } from "../ui/notices.js";

/** @import { Game } from "../game/game.js" */
/** @import { Referee } from "../protocol/referee.js" */

/**
 * The view whose game is on the stage.
 * @typedef {object} Owner
 * @property {Game} game
 * @property {boolean} flipped
 * @property {() => void} redraw Called after the stage moves the cursor or turns the board.
 * @property {(game: Game) => void} adopt Takes its game under other rules.
 * @property {(move: string) => unknown} onMove
 */

/** @type {Record<string, (game: Game) => number>} */
const DESTINATIONS = {
  first: () => 0,
  previous: (game) => game.cursor - 1,
  next: (game) => game.cursor + 1,
  last: (game) => game.last,
};

/** @type {Record<string, string>} The button that each key presses. */
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last", f: "flip" };

export class Stage {
  board = new Board(part("board"));
  /** @type {Owner | null} */
  owner = null;

  #referee;
  #moveList = new MoveList((index) => this.goTo(index));
  #rulesPanel = new RulesPanel((rules) => this.#changeRules(rules));

  /** @param {Referee} referee */
  constructor(referee) {
    this.#referee = referee;
    for (const [id, destination] of Object.entries(DESTINATIONS)) {
      onClick(id, () => this.owner && this.goTo(destination(this.owner.game)));
    }
    onClick("flip", () => this.#flip());
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {Owner | null} owner */
  handTo(owner) {
    this.owner = owner;
    this.board.clearMarks();
  }

  /**
   * Draws the owner's game at its cursor.
   * @param {Owner} owner
   * @param {boolean} mayMove
   * @param {AbortSignal} signal
   */
  async show(owner, mayMove, signal) {
    const { game } = owner;
    const rules = await this.#referee.rules(game.rules);
    signal.throwIfAborted();
    const { cursor, current } = game;
    const scene = {
      placement: placementOf(current.fen),
      rules,
      flipped: owner.flipped,
      lastMove: current.move,
      onMove: (/** @type {string} */ move) => owner.onMove(move),
    };
    this.board.show({ ...scene, moves: [] });
    this.#moveList.show(game);
    this.#rulesPanel.show(game.rules, rules);
    const spoken = cursor > 0 ? describeMove(game.plies[cursor - 1].fen, current.move).spoken : "";
    setText(part("announcer"), spoken);

    const facts = await this.#referee.facts(game, cursor);
    signal.throwIfAborted();
    if (mayMove) this.board.show({ ...scene, moves: facts.legal });
    return facts;
  }

  /** @param {number} index */
  goTo(index) {
    const before = this.owner?.game.cursor;
    this.owner?.game.goTo(index);
    if (this.owner?.game.cursor !== before) this.owner?.redraw();
  }

  #flip() {
    if (!this.owner) return;
    this.owner.flipped = !this.owner.flipped;
    this.owner.redraw();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const typing =
      event.target instanceof Element && event.target.closest("dialog, :read-write, select");
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (!this.owner || typing || modified || event.defaultPrevented || !(event.key in KEYS)) return;
    event.preventDefault();
    part(KEYS[event.key]).click();
  }

  /** @param {string} rules */
  async #changeRules(rules) {
    const { owner } = this;
    if (!owner) return;
    try {
      const game = await this.#underRules(owner.game, rules);
      if (game) owner.adopt(game);
    } catch (error) {
      toast(causeOf(error));
    }
    this.owner?.redraw();
  }

  /**
   * The same moves if the new rules allow them; otherwise, if the user agrees, the same board.
   * @param {Game} game
   * @param {string} rules
   */
  async #underRules(game, rules) {
    await this.#referee.rules(rules);
    const replayed = await this.#referee
      .game(rules, game.plies[0].fen, game.moves)
      .catch(() => null);
    if (replayed && !game.variation) {
      replayed.plies.forEach((ply, index) => (ply.times = game.plies[index].times));
      return Object.assign(replayed, { tags: game.tags, cursor: game.cursor });
    }
    const question = replayed
      ? "Changing the rules keeps this variation and drops the main line."
      : "These rules forbid a move of this game. The board will stay, without its moves.";
    if (!(await confirmed(question, "Change the rules"))) return null;
    return replayed ?? this.#referee.game(rules, game.current.fen);
  }
}
