// Requests and their answers, over a socket that is opened again whenever it drops.

import { pause } from "../ui/task.js";
import { errorIn, Socket } from "./socket.js";

/** @import { Server } from "./server.js" */

/**
 * A request states all that it relies on, so that it can be repeated on a fresh socket.
 * @typedef {object} Request
 * @property {string[] | (() => string[])} commands A function is called for each attempt.
 * @property {string[]} [settings] Commands with a lasting effect, sent only when they differ.
 * @property {boolean} [unsettles] Whether the commands may change what settings have set.
 * @property {AbortSignal} [signal] Stops the work; the request then throws.
 * @property {(line: string) => void} [onLine]
 */

const CLOSED_FOR_TOKEN = 4401;
/** The server objects to the request itself, so repeating it is useless. */
const CLOSED_FOR_GOOD = [1007, 1008, 1009];
const RETRY_MS = [200, 500, 1000, 2000, 4000];

export class Session {
  #server;
  #name;
  /** @type {Socket | null} */
  #socket = null;
  #settings = "";
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #requests = 0;

  /**
   * @param {Server} server
   * @param {string} name
   */
  constructor(server, name) {
    this.#server = server;
    this.#name = name;
  }

  /**
   * The lines of the answer. Throws the cause if a command is refused.
   * @param {Request} request
   * @returns {Promise<string[]>}
   */
  ask(request) {
    const answer = this.#queue.then(() => this.#askUntilAnswered(request));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /** Keeps the session open for as long as the page is, so that a lost line shows at once. */
  async stayOpen() {
    for (;;) {
      await this.ask({ commands: [] }).catch(() => {});
      await this.#socket?.closed;
      await pause(RETRY_MS[0]);
    }
  }

  /** @param {Request} request */
  async #askUntilAnswered(request) {
    try {
      for (let failures = 0; ; ++failures) {
        request.signal?.throwIfAborted();
        const socket = this.#open();
        const lines = await this.#attempt(socket, request);
        if (lines) return this.#checked(lines, request);
        await this.#recover(socket, failures);
      }
    } finally {
      this.#server.report(this.#name, null);
    }
  }

  #open() {
    if (!this.#socket || this.#socket.isClosed) {
      this.#socket = new Socket(this.#server, this.#name);
      this.#settings = "";
    }
    return this.#socket;
  }

  /**
   * @param {Socket} socket
   * @param {Request} request
   * @returns {Promise<string[] | null>} Null if the socket closed first.
   */
  async #attempt(socket, { commands, settings = [], signal, onLine }) {
    const end = `sync ${++this.#requests}`;
    if (settings.length > 0 && settings.join("\n") !== this.#settings) {
      this.#settings = "";
      for (const line of settings) socket.send(line);
      this.#settings = settings.join("\n");
    }
    for (const line of Array.isArray(commands) ? commands : commands()) socket.send(line);
    socket.send(end);

    const stop = () => socket.send("stop");
    signal?.addEventListener("abort", stop);
    /** @type {string[]} */
    const lines = [];
    /** @type {Promise<string[]>} */
    const answered = new Promise((resolve) => {
      socket.onLine = (line) => {
        if (!errorIn(line)) this.#server.report(this.#name, null);
        if (line === end) return resolve(lines);
        lines.push(line);
        if (!signal?.aborted) onLine?.(line);
      };
    });
    const answer = await Promise.race([answered, socket.closed.then(() => null)]);
    signal?.removeEventListener("abort", stop);
    socket.onLine = () => {};
    return answer;
  }

  /**
   * @param {string[]} lines
   * @param {Request} request
   */
  #checked(lines, { signal, unsettles }) {
    const cause = lines.map(errorIn).find(Boolean);
    if (cause || unsettles) this.#settings = "";
    signal?.throwIfAborted();
    if (cause) throw new Error(cause);
    return lines;
  }

  /**
   * @param {Socket} socket
   * @param {number} failures
   */
  async #recover(socket, failures) {
    const { code, cause = "the connection to Leaper is lost" } = await socket.closed;
    if (CLOSED_FOR_GOOD.includes(code)) throw new Error(cause);
    this.#server.report(this.#name, cause);
    if (code === CLOSED_FOR_TOKEN) await this.#server.replaceToken(socket.token, cause);
    else await pause(RETRY_MS[Math.min(failures, RETRY_MS.length - 1)]);
  }
}

/**
 * The remaining words of each line that starts with `prefix`.
 * @param {string[]} lines
 * @param {string} prefix
 */
export function wordsAfter(lines, prefix) {
  return lines
    .filter((line) => line === prefix || line.startsWith(`${prefix} `))
    .map((line) => line.slice(prefix.length).split(" ").filter(Boolean));
}

/**
 * The remaining words of the one line that must start with `prefix`.
 * @param {string[]} lines
 * @param {string} prefix
 */
export function answerTo(lines, prefix) {
  const words = wordsAfter(lines, prefix).at(-1);
  if (!words) throw new Error(`the server gave no "${prefix}" line`);
  return words;
}

/**
 * The word after `name` in a line of names and values.
 * @param {string[]} words
 * @param {string} name
 */
export const field = (words, name) =>
  words.includes(name) ? words[words.indexOf(name) + 1] : undefined;
