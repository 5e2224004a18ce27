// Playing the engine, or watching it. The game and its clock wait while another view is open.

import { optionsOf } from "../game/levels.js";
import { FIRST_TERMS, Match } from "../game/match.js";
import { describeMove, describeOutcome } from "../game/words.js";
import { askForTerms } from "../panels/new_game.js";
import { showClock, showPlayers } from "../panels/players.js";
import { button, onClick, part, setText } from "../ui/dom.js";
import { capitalised, confirmed } from "../ui/notices.js";
import { pause, Task } from "../ui/task.js";

/** @import { Game } from "../game/game.js" */
/** @import { Outcome } from "../protocol/referee.js" */
/** @import { Services } from "./services.js" */

/** An instant reply is hard to follow. This wait is on nobody's clock. */
const SHORTEST_REPLY_MS = 400;
const TICK_MS = 100;
const HINT_LIMIT = "movetime 500";

export class PlayView {
  #services;
  #drawing = new Task();
  #turn = new Task((cause) => this.#halt(cause));
  #hint = new Task();
  #paused;
  #offering = false;
  #fault = "";

  /**
   * @param {Services} services
   * @param {Match} match
   */
  constructor(services, match) {
    this.#services = services;
    this.match = match;
    this.#paused = match.terms.human === "neither";
    onClick("new-game", () => this.offerGame());
    onClick("take-back", () => this.#change(() => this.match.takeBack()));
    onClick("hint", () => this.#hint.run((signal) => this.#showHint(signal)));
    onClick("resign", () => this.#resign());
    onClick("pause", () => this.#change(() => (this.#paused = !this.#paused)));
    services.server.addEventListener("change", () => this.#onLineChange());
    addEventListener("pagehide", () => this.match.clock?.running && this.match.save());
    setInterval(() => this.#tick(), TICK_MS);
  }

  /** @param {Services} services */
  static async open(services) {
    const match = Match.restore() ?? Match.begin(await services.referee.game(""), FIRST_TERMS);
    return new PlayView(services, match);
  }

  get game() {
    return this.match.game;
  }

  get flipped() {
    return this.match.flipped;
  }

  set flipped(flipped) {
    this.match.flipped = flipped;
  }

  get #isOpen() {
    return this.#services.stage.owner === this;
  }

  enter() {
    this.#services.stage.handTo(this);
    this.#change(() => {});
  }

  leave() {
    for (const task of [this.#drawing, this.#turn, this.#hint]) task.cancel();
    this.match.clock?.run(null);
    this.match.save();
  }

  /**
   * Asks for the terms of a new game, and starts it unless the user cancels.
   * @param {string} rules
   * @param {string | null} fen
   */
  async offerGame(rules = this.game.rules, fen = null) {
    this.#setOffering(true);
    try {
      const terms = await askForTerms(this.match.terms, fen !== null);
      if (!terms) return false;
      const match = Match.begin(await this.#services.referee.game(rules, fen), terms);
      this.#paused = false;
      this.#change(() => (this.match = match));
      return true;
    } finally {
      this.#setOffering(false);
    }
  }

  /**
   * The old game takes no move until the server has set up the new one: that move would be lost.
   * @param {boolean} offering
   */
  #setOffering(offering) {
    this.#offering = offering;
    if (this.#isOpen) this.redraw();
  }

  /** @param {Game} game */
  adopt(game) {
    game.tags = this.game.tags;
    this.#change(() => (this.match.game = game));
  }

  /** @param {string} move */
  onMove(move) {
    return this.#turn.run((signal) => this.#play(move, signal));
  }

  redraw() {
    this.match.save();
    this.#hint.cancel();
    this.#services.stage.board.setArrows([]);
    this.#drawing.run((signal) => this.#draw(signal));
  }

  /**
   * Changes the match, and sets it going again.
   * @param {() => unknown} change
   */
  #change(change) {
    this.#turn.cancel();
    this.match.clock?.run(null);
    this.#fault = "";
    change();
    if (!this.#isOpen) return this.match.save();
    this.redraw();
    this.#turn.run((signal) => this.#beginTurn(signal));
  }

  /** @param {AbortSignal} signal */
  async #beginTurn(signal) {
    const { match, game } = this;
    const { outcome } = await this.#services.referee.facts(game, game.last);
    signal.throwIfAborted();
    if (outcome || match.verdict || this.#paused) return;
    if (game.last > 0 && !this.#services.server.trouble) match.clock?.run(match.toMove);
    if (match.isHuman(match.toMove)) return;

    const began = performance.now();
    const search = {
      limits: () => match.limits(),
      options: optionsOf(match.level),
      signal,
    };
    const { move } = await this.#services.engine.search(game, game.last, search);
    match.clock?.run(null);
    await pause(SHORTEST_REPLY_MS - (performance.now() - began), signal);
    await this.#play(move, signal);
  }

  /**
   * @param {string} move
   * @param {AbortSignal} signal
   */
  async #play(move, signal) {
    const { clock, toMove } = this.match;
    clock?.run(null);
    if (clock?.times[toMove] === 0) return this.#change(() => this.match.forfeit(toMove, "time"));
    const ply = await this.#services.referee.after(this.game, this.game.last, move);
    signal.throwIfAborted();
    this.#change(() => this.match.add(ply));
  }

  /** @param {string} cause */
  #halt(cause) {
    this.#change(() => (this.#paused = true));
    this.#fault = cause;
  }

  /** Nobody loses time to a lost connection. */
  #onLineChange() {
    if (this.#services.server.trouble) this.match.clock?.run(null);
    else if (this.#isOpen && this.match.clock && this.game.last > 0) this.#resumeClock();
  }

  async #resumeClock() {
    const { match, game } = this;
    const { outcome } = await this.#services.referee.facts(game, game.last);
    if (this.#isOpen && !outcome && !match.verdict && !this.#paused) match.clock?.run(match.toMove);
  }

  #tick() {
    const { clock } = this.match;
    if (!this.#isOpen || !clock) return;
    showClock(clock, this.flipped);
    const side = clock.running;
    if (side && clock.times[side] === 0) this.#change(() => this.match.forfeit(side, "time"));
  }

  async #resign() {
    const { match } = this;
    if (!(await confirmed("Give up this game?", "Resign"))) return;
    const { human } = match.terms;
    const loser = human === "white" || human === "black" ? human : match.toMove;
    const { outcome } = await this.#services.referee.facts(match.game, match.game.last);
    if (!outcome && !match.verdict) this.#change(() => match.forfeit(loser, "resignation"));
  }

  /** @param {AbortSignal} signal */
  async #showHint(signal) {
    const { game } = this;
    const search = { limits: () => HINT_LIMIT, signal };
    const { move } = await this.#services.engine.search(game, game.last, search);
    this.#services.stage.board.setArrows([{ move, kind: "hint" }]);
    setText(part("status-detail"), `Hint: ${describeMove(game.current.fen, move).spoken}.`);
  }

  /** @param {AbortSignal} signal */
  async #draw(signal) {
    const { match, game } = this;
    const live = game.cursor === game.last && !match.verdict && !this.#paused;
    const mayMove = live && !this.#offering && match.isHuman(match.toMove);
    await this.#services.stage.show(this, mayMove, signal);
    const facts = await this.#services.referee.facts(game, game.last);
    signal.throwIfAborted();

    const outcome = match.verdict ?? facts.outcome;
    const watching = match.terms.human === "neither";
    showPlayers(game, this.flipped, outcome ? null : match.toMove);
    showClock(match.clock, this.flipped);
    const { title, detail } = this.#status(outcome);
    setText(part("status-title"), title);
    setText(part("status-detail"), detail);
    part("status").classList.toggle("over", outcome !== null);
    for (const id of ["take-back", "hint", "resign"]) part(id).hidden = watching;
    part("pause").hidden = outcome !== null || !(watching || this.#paused);
    setText(part("pause"), this.#paused ? "Resume" : "Pause");
    button("take-back").disabled = match.takeBackTo < 0;
    button("hint").disabled = !mayMove || outcome !== null;
    button("resign").disabled = outcome !== null || game.last === 0;
  }

  /** @param {Outcome | null} outcome */
  #status(outcome) {
    const { match, game } = this;
    if (outcome) return describeOutcome(outcome);
    if (this.#paused) return { title: "Paused", detail: this.#fault || "Resume to go on." };
    if (game.cursor < game.last) {
      return { title: "Looking back", detail: "Go to the last move to play on." };
    }
    const side = capitalised(match.toMove);
    if (!match.isHuman(match.toMove)) {
      return { title: "Leaper is thinking", detail: `${side} to move.` };
    }
    const title = match.terms.human === "both" ? `${side} to move` : "Your move";
    return { title, detail: "Drag or tap an animal." };
  }
}
