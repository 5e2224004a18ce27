// Shows the exchange, and takes typed commands. Those have a session to themselves, so that
// nothing typed can disturb a game.

import { positionCommand, rulesCommand } from "../protocol/referee.js";
import { errorIn, Socket } from "../protocol/socket.js";
import { clamp, html, input, onClick, part } from "../ui/dom.js";
import { causeOf, toast } from "../ui/notices.js";

/** @import { Game } from "../game/game.js" */
/** @import { Server, Traffic } from "../protocol/server.js" */

const SESSION = "console";
const LINES_KEPT = 500;
const CHARACTERS_SHOWN = 2000;

export class Console {
  #server;
  #currentGame;
  /** @type {Socket | null} */
  #socket = null;
  /** The board as it was last sent. */
  #board = "";
  /** @type {Traffic[]} */
  #all = [];
  /** @type {Traffic[]} Kept apart as well, or a running analysis would soon push it out. */
  #typed = [];
  /** @type {WeakMap<Traffic, HTMLElement>} */
  #rows = new WeakMap();
  #drawIsDue = false;
  /** @type {string[]} */
  #history = [];
  #recalled = 0;

  /**
   * @param {Server} server
   * @param {() => Game | undefined} currentGame
   */
  constructor(server, currentGame) {
    this.#server = server;
    this.#currentGame = currentGame;
    server.onTraffic = (traffic) => this.#record(traffic);
    onClick("console-toggle", () => this.#toggle());
    onClick("console-clear", () => {
      this.#all = [];
      this.#typed = [];
      this.#draw();
    });
    input("console-all").addEventListener("change", () => this.#draw());
    input("command").addEventListener("keydown", (event) => this.#recall(event));
    part("console-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit(input("command").value);
    });
  }

  #toggle() {
    const open = part("console").hidden;
    part("console").hidden = !open;
    part("console-toggle").ariaExpanded = `${open}`;
    this.#draw();
    if (open) input("command").focus();
  }

  /** @param {string} command */
  #submit(command) {
    if (!command.trim()) return;
    this.#recalled = this.#history.push(command);
    input("command").value = "";
    if (!this.#socket || this.#socket.isClosed) {
      this.#socket = new Socket(this.#server, SESSION);
      this.#socket.closed.then(() =>
        this.#record({ session: SESSION, sent: false, text: "(closed)" }),
      );
      this.#board = "";
    }
    try {
      this.#sendBoard(this.#socket);
      this.#socket.send(command);
    } catch (error) {
      toast(causeOf(error));
    }
  }

  /** @param {Socket} socket */
  #sendBoard(socket) {
    const game = input("console-follows").checked && this.#currentGame();
    if (!game) return;
    const commands = [rulesCommand(game.rules), positionCommand(game, game.cursor)];
    if (commands.join() !== this.#board) commands.forEach((command) => socket.send(command));
    this.#board = commands.join();
  }

  /** @param {KeyboardEvent} event */
  #recall(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    this.#recalled = clamp(this.#recalled + step, 0, this.#history.length);
    input("command").value = this.#history[this.#recalled] ?? "";
  }

  /** @param {Traffic} traffic */
  #record(traffic) {
    for (const log of traffic.session === SESSION ? [this.#all, this.#typed] : [this.#all]) {
      if (log.push(traffic) > 2 * LINES_KEPT) log.splice(0, LINES_KEPT);
    }
    if (part("console").hidden || this.#drawIsDue) return;
    this.#drawIsDue = true;
    requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    this.#drawIsDue = false;
    const log = part("console-log");
    const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    const shown = (input("console-all").checked ? this.#all : this.#typed).slice(-LINES_KEPT);
    log.replaceChildren(...shown.map((traffic) => this.#row(traffic)));
    if (atEnd || shown.at(-1)?.session === SESSION) log.scrollTop = log.scrollHeight;
  }

  /** @param {Traffic} traffic */
  #row(traffic) {
    const row = this.#rows.get(traffic) ?? newRow(traffic);
    this.#rows.set(traffic, row);
    return row;
  }
}

/** @param {Traffic} traffic */
function newRow({ session, sent, text }) {
  const kind = sent ? "sent" : errorIn(text) ? "refused" : "received";
  const shown = text.length > CHARACTERS_SHOWN ? `${text.slice(0, CHARACTERS_SHOWN)}…` : text;
  const label = html("i", {}, `${session} ${sent ? ">" : "<"}`);
  return html("div", { className: `${kind} from-${session}` }, label, html("span", {}, shown));
}
