// One WebSocket: a protocol line in each message.

/** @import { Server } from "./server.js" */

const KEEP_ALIVE_MS = 30_000;
const MAX_LINE_BYTES = 1 << 20;
const ERROR_PREFIX = "info string error: ";

/**
 * The cause that an error line gives; nothing for any other line.
 * @param {string} line
 */
export const errorIn = (line) =>
  line.startsWith(ERROR_PREFIX) ? line.slice(ERROR_PREFIX.length) : undefined;

export class Socket {
  /** @type {(line: string) => void} */
  onLine = () => {};
  /** @type {Promise<{code: number, cause?: string}>} */
  closed;
  /** The token that this socket offered. */
  token;

  #webSocket;
  #log;
  /** @type {string[]} Lines that wait for the socket to open. */
  #waiting = [];

  /**
   * @param {Server} server
   * @param {string} session Its name in the console.
   */
  constructor(server, session) {
    /** @type {(sent: boolean, text: string) => void} */
    this.#log = (sent, text) => server.onTraffic({ session, sent, text });
    this.token = server.token;
    const webSocket = (this.#webSocket = new WebSocket(server.url));
    let keepAlive = 0;
    let lastLine = "";

    webSocket.addEventListener("open", () => {
      if (this.token) webSocket.send(`auth ${oneLine(this.token)}`);
      for (const line of this.#waiting.splice(0)) this.send(line);
      keepAlive = window.setInterval(() => webSocket.send(""), KEEP_ALIVE_MS);
    });
    webSocket.addEventListener("message", ({ data }) => {
      lastLine = String(data);
      this.#log(false, lastLine);
      this.onLine(lastLine);
    });
    this.closed = new Promise((resolve) => {
      webSocket.addEventListener("close", ({ code }) => {
        clearInterval(keepAlive);
        resolve({ code, cause: errorIn(lastLine) });
      });
    });
  }

  get isClosed() {
    return this.#webSocket.readyState > WebSocket.OPEN;
  }

  /**
   * Sends exactly one command, whatever the text holds.
   * @param {string} text
   */
  send(text) {
    const line = oneLine(text);
    if (new TextEncoder().encode(line).length >= MAX_LINE_BYTES) {
      throw new Error("that is too long: a command may be 1 MiB at most");
    }
    if (this.#webSocket.readyState === WebSocket.CONNECTING) {
      this.#waiting.push(line);
    } else if (!this.isClosed) {
      this.#log(true, line);
      this.#webSocket.send(line);
    }
  }
}

/** @param {string} text */
const oneLine = (text) => text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ").trim();
