import { causeOf, toast } from "./notices.js";

/** One piece of background work at a time: starting the next cancels the last. */
export class Task {
  #controller = new AbortController();
  #onError;

  /** @param {(cause: string) => void} onError */
  constructor(onError = toast) {
    this.#onError = onError;
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} work */
  async run(work) {
    this.cancel();
    const { signal } = this.#controller;
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) this.#onError(causeOf(error));
    }
  }

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }
}

/**
 * Waits, and throws if the work was cancelled meanwhile.
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}
