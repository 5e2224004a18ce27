// The analysis board. It shows the game being played until it is given one of its own.

import { restore, save } from "../game/saved.js";
import { scoreOf } from "../game/score.js";
import { EndgamePanel } from "../panels/endgame_panel.js";
import { ExchangePanel } from "../panels/exchange_panel.js";
import { LinesPanel } from "../panels/lines_panel.js";
import { ScoreGraph } from "../panels/score_graph.js";
import { input, onClick, select } from "../ui/dom.js";
import { Task } from "../ui/task.js";

/** @import { Game, Ply } from "../game/game.js" */
/** @import { SharedGame } from "../game/link.js" */
/** @import { Match } from "../game/match.js" */
/** @import { Services } from "./services.js" */

/** @typedef {{game: Game, flipped: boolean, own: boolean, lines: number, on: boolean}} Saved */

/** Analysis ends by itself, so that a forgotten tab does not keep a core busy. */
const ANALYSIS_MS = 10_000;
const DEEPER_MS = 300_000;
const GRAPH_LIMIT = "nodes 30000";

export class AnalysisView {
  #services;
  #played;
  #own = false;
  #drawing = new Task();
  #moving = new Task();
  #loading = new Task();
  #analysis = new Task((cause) => this.#lines.stop(cause));
  #review = new Task();
  /** @type {Ply | null} What `#analysis` is working on. */
  #analysed = null;
  /** @type {Ply[] | null} What `#review` is working on. */
  #reviewed = null;
  #lines;
  #endgame;
  #exchange;
  #graph;

  /**
   * @param {Services} services
   * @param {() => Match} played
   */
  constructor(services, played) {
    const { stage, referee } = services;
    this.#services = services;
    this.#played = played;
    this.game = played().record();
    this.flipped = false;
    const onMove = (/** @type {string} */ move) => this.onMove(move);
    this.#lines = new LinesPanel(stage.board, onMove);
    this.#endgame = new EndgamePanel(stage.board, onMove, (fen) => this.load(this.game.rules, fen));
    this.#exchange = new ExchangePanel(referee, this);
    this.#graph = new ScoreGraph((index) => stage.goTo(index));
    this.#restore();

    for (const control of [input("engine-on"), select("line-count")]) {
      control.addEventListener("change", () => this.#restart());
    }
    onClick("deeper", () => this.#analysis.run((signal) => this.#analyse(DEEPER_MS, signal)));
    onClick("main-line", () => {
      this.game.leaveVariation();
      this.redraw();
    });
  }

  enter() {
    if (!this.#own) {
      const match = this.#played();
      const isSame = match.game.plies.at(-1) === this.game.plies.at(-1);
      const { cursor } = isSame ? this.game : match.game;
      this.game = Object.assign(match.record(), { cursor });
      this.flipped = match.flipped;
    }
    this.#services.stage.handTo(this);
    this.#restart();
  }

  leave() {
    for (const task of [this.#drawing, this.#moving, this.#analysis, this.#review]) task.cancel();
  }

  /** Drops the board's own game for the one being played. */
  followPlay() {
    this.#own = false;
  }

  /** @param {Game} game */
  adopt(game) {
    this.#moving.cancel();
    this.game = game;
    this.#own = true;
    this.redraw();
  }

  /**
   * @param {string} rules
   * @param {string | null} fen
   */
  load(rules, fen) {
    return this.openLink({ rules, fen, moves: [], ply: 0 });
  }

  /** @param {SharedGame} shared */
  openLink({ rules, fen, moves, ply }) {
    return this.#loading.run(async (signal) => {
      const game = await this.#services.referee.game(rules ?? "", fen, moves);
      signal.throwIfAborted();
      game.goTo(ply);
      this.adopt(game);
    });
  }

  /** @param {string} move */
  onMove(move) {
    const { game } = this;
    const { current } = game;
    return this.#moving.run(async (signal) => {
      const ply = await this.#services.referee.after(game, game.cursor, move);
      signal.throwIfAborted();
      if (game.current !== current) return;
      game.play(ply);
      this.adopt(game);
    });
  }

  redraw() {
    this.#save();
    if (this.#services.stage.owner !== this) return;
    const { game } = this;
    if (this.#analysed !== game.current) {
      this.#analysed = game.current;
      this.#analysis.run((signal) => this.#analyse(ANALYSIS_MS, signal));
    }
    if (this.#reviewed !== game.plies) {
      this.#reviewed = game.plies;
      this.#review.run((signal) => this.#scoreAll(signal));
    }
    this.#graph.show(game);
    this.#drawing.run(async (signal) => {
      await this.#services.stage.show(this, true, signal);
      this.#lines.orient(this.flipped);
      await this.#exchange.show(game, signal);
    });
  }

  #restart() {
    this.#analysed = this.#reviewed = null;
    this.redraw();
  }

  /**
   * @param {number} milliseconds
   * @param {AbortSignal} signal
   */
  async #analyse(milliseconds, signal) {
    const { analyst, referee } = this.#services;
    const { game } = this;
    const { cursor, current } = game;
    const count = input("engine-on").checked ? Number(select("line-count").value) : 0;
    const options = { MultiPV: Math.max(1, count), VariedOpenings: 0 };
    this.#lines.begin(current, count);
    this.#endgame.wait();

    const { outcome } = await referee.facts(game, cursor);
    const endgame = outcome ? null : await analyst.probe(game, cursor, signal, options);
    signal.throwIfAborted();
    this.#endgame.show(current.fen, endgame);
    if (outcome) return this.#lines.showOutcome(outcome);
    if (count === 0) return;

    await analyst.search(game, cursor, {
      limits: () => `movetime ${milliseconds}`,
      options,
      signal,
      onLine: (line) => {
        this.#lines.update(line);
        if (line.place > 1) return;
        current.score = line.score;
        this.#graph.show(game);
      },
    });
    this.#lines.stop();
  }

  /**
   * Gives each position that lacks one a quick score.
   * @param {AbortSignal} signal
   */
  async #scoreAll(signal) {
    const { engine, referee } = this.#services;
    const { game } = this;
    if (!input("engine-on").checked || game.last === 0) return;
    for (const [index, ply] of game.plies.entries()) {
      if (ply.score) continue;
      const { outcome } = await referee.facts(game, index);
      signal.throwIfAborted();
      const search = { limits: () => GRAPH_LIMIT, signal };
      const score = outcome ? scoreOf(outcome) : (await engine.search(game, index, search)).score;
      ply.score ??= score;
      this.#graph.show(game);
    }
    this.#save();
  }

  #save() {
    const { game, flipped } = this;
    const [lines, on] = [Number(select("line-count").value), input("engine-on").checked];
    /** @type {Saved} */
    const saved = { game, flipped, own: this.#own, lines, on };
    save("analysis", saved);
  }

  #restore() {
    const saved = restore("analysis", (/** @type {Saved} */ { lines }) =>
      [...select("line-count").options].some(({ value }) => value === `${lines}`),
    );
    if (!saved) return;
    ({ game: this.game, flipped: this.flipped, own: this.#own } = saved);
    select("line-count").value = `${saved.lines}`;
    input("engine-on").checked = saved.on;
  }
}
