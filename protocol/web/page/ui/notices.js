// Telling the user things, and asking them.

import { byId, part } from "./dom.js";

const TOAST_MS = 5000;
let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  part("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => part("toast").replaceChildren(), TOAST_MS);
}

/**
 * An error's cause as a sentence.
 * @param {unknown} error
 */
export function causeOf(error) {
  return capitalised(error instanceof Error ? error.message : String(error));
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Opens a dialog, and tells whether its `ok` button closed it.
 * @param {string} id
 * @returns {Promise<boolean>}
 */
export function ask(id) {
  const dialog = byId(id, HTMLDialogElement);
  dialog.returnValue = "";
  if (!dialog.open) dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "ok"), { once: true });
  });
}

/**
 * @param {string} question
 * @param {string} action The label of the button that agrees.
 */
export function confirmed(question, action) {
  part("confirm-question").textContent = question;
  part("confirm-action").textContent = action;
  return ask("confirm-dialog");
}
