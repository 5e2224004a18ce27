// Games in and out: FEN, PGN and links.

import { linkTo } from "../game/link.js";
import { byId, input, onClick, part } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { Task } from "../ui/task.js";

/** @import { Game } from "../game/game.js" */
/** @import { Referee } from "../protocol/referee.js" */

export class ExchangePanel {
  #fen = input("fen");
  #pgn = byId("pgn", HTMLTextAreaElement);
  #link = input("link");
  #referee;
  #view;
  #loading = {
    fen: new Task((cause) => showFault("fen", cause)),
    pgn: new Task((cause) => showFault("pgn", cause)),
  };

  /**
   * @param {Referee} referee
   * @param {{game: Game, adopt: (game: Game) => void}} view
   */
  constructor(referee, view) {
    this.#referee = referee;
    this.#view = view;
    part("fen-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#loading.fen.run((signal) => this.#loadFen(signal));
    });
    onClick("load-pgn", () => this.#loading.pgn.run((signal) => this.#loadPgn(signal)));
    onClick("copy-fen", () => copy(this.#fen, "FEN"));
    onClick("copy-pgn", () => copy(this.#pgn, "PGN"));
    onClick("copy-link", () => copy(this.#link, "Link"));
  }

  /**
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  async show(game, signal) {
    this.#fen.value = game.current.fen;
    this.#link.value = linkTo(game);
    showFault("fen", "");
    const typed = this.#pgn.value;
    const pgn = await this.#referee.pgn(game);
    signal.throwIfAborted();
    if (this.#pgn.value !== typed) return;
    this.#pgn.value = pgn;
    showFault("pgn", "");
  }

  /** @param {AbortSignal} signal */
  async #loadFen(signal) {
    const game = await this.#referee.game(this.#view.game.rules, this.#fen.value);
    signal.throwIfAborted();
    this.#view.adopt(game);
  }

  /** @param {AbortSignal} signal */
  async #loadPgn(signal) {
    const text = this.#pgn.value.toWellFormed();
    if (!text.trim()) throw new Error("paste a game first");
    const { game, count } = await this.#referee.loadPgn(this.#view.game.rules, text);
    signal.throwIfAborted();
    this.#view.adopt(game);
    if (count > 1) toast(`Loaded the first of ${count} games.`);
  }
}

/**
 * @param {string} id
 * @param {string} cause Empty for none.
 */
function showFault(id, cause) {
  part(`${id}-fault`).textContent = cause;
  part(id).ariaInvalid = `${cause !== ""}`;
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} name
 */
async function copy(field, name) {
  try {
    await navigator.clipboard.writeText(field.value);
    toast(`${name} copied.`);
  } catch {
    // Browsers keep the clipboard from pages that come over plain HTTP from another machine.
    field.select();
    toast(`${name} selected: copy it from there.`);
  }
}
