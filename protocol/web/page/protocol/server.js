// What all of the page's sessions share: the server's address, its token and how the line is.

/** @typedef {{session: string, sent: boolean, text: string}} Traffic */

const TOKEN_KEY = "leaper.token";

/** Fires `change` when the line goes down or comes back. */
export class Server extends EventTarget {
  url = new URL("ws", location.href.replace(/^http/, "ws"));

  /** @type {(traffic: Traffic) => void} */
  onTraffic = () => {};

  /** @type {Map<string, string>} Why each failing session fails. */
  #troubles = new Map();
  /** @type {Promise<void> | null} */
  #asking = null;
  #askForToken;
  #token = "";

  /** @param {(cause: string) => Promise<string>} askForToken */
  constructor(askForToken) {
    super();
    this.#askForToken = askForToken;
    try {
      this.#token = sessionStorage.getItem(TOKEN_KEY) ?? "";
    } catch {
      // Storage is forbidden: the token lasts until the page is left.
    }
  }

  get token() {
    return this.#token;
  }

  set token(token) {
    this.#token = token.trim();
    try {
      sessionStorage.setItem(TOKEN_KEY, this.#token);
    } catch {
      // As above.
    }
  }

  /**
   * Waits for a new token. Sessions refused together share one question.
   * @param {string} refused
   * @param {string} cause
   */
  async replaceToken(refused, cause) {
    if (refused !== this.#token) return;
    this.#asking ??= this.#askForToken(refused ? cause : "").then((token) => {
      this.token = token;
      this.#asking = null;
    });
    await this.#asking;
  }

  /** Why the server cannot be used now, if it cannot. */
  get trouble() {
    return [...this.#troubles.values()].at(0);
  }

  /**
   * @param {string} session
   * @param {string | null} trouble
   */
  report(session, trouble) {
    const before = this.trouble;
    if (trouble === null) this.#troubles.delete(session);
    else this.#troubles.set(session, trouble);
    if (this.trouble !== before) this.dispatchEvent(new Event("change"));
  }
}
