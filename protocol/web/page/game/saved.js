// Games kept in the browser. Each tab has its own copy, so that two tabs cannot overwrite each
// other's game; a new tab starts from whichever was saved last.

import { toast } from "../ui/notices.js";
import { Game } from "./game.js";

const VERSION = 1;
const FEN = /^[1-7ELTPDWCR]+(\/[1-7ELTPDWCR]+){8} [wb] - - \d+ \d+$/i;
const MOVE = /^([a-g][1-9]){2}$/;

let warned = false;

/**
 * @param {string} name
 * @param {{game: Game}} state
 */
export function save(name, state) {
  const text = JSON.stringify({ version: VERSION, ...state });
  try {
    sessionStorage.setItem(keyOf(name), text);
    localStorage.setItem(keyOf(name), text);
  } catch {
    if (!warned) toast("This browser cannot store the game. Copy its PGN to keep it.");
    warned = true;
  }
}

/**
 * What was saved under a name. A record that cannot be read is set aside, not overwritten.
 * @template {{game: Game}} State
 * @param {string} name
 * @param {(state: State) => boolean} isValid Checks all but the game.
 * @returns {State | null}
 */
export function restore(name, isValid) {
  const key = keyOf(name);
  let text = null;
  try {
    text = sessionStorage.getItem(key) ?? localStorage.getItem(key);
    if (text === null) return null;
    const { version, ...state } = JSON.parse(text);
    if (version === VERSION && isGame(state.game) && isValid(state)) {
      const { rules, plies, cursor, tags, variation } = state.game;
      state.game = Object.assign(new Game(rules, plies), { tags, variation });
      state.game.goTo(cursor);
      return state;
    }
  } catch {
    // Forbidden storage holds nothing; anything else is damage.
  }
  if (text !== null) setAside(key, text);
  return null;
}

/** @param {string} name */
const keyOf = (name) => `leaper.${name}`;

/**
 * @param {string} key
 * @param {string} text
 */
function setAside(key, text) {
  toast("A saved game is damaged, or from a newer Leaper. It has been set aside.");
  try {
    localStorage.setItem(`${key}.unreadable`, text);
  } catch {
    // There is no room for a copy.
  }
}

/** @param {Game} game */
function isGame({ rules, plies, cursor, tags, variation }) {
  return (
    typeof rules === "string" &&
    isLine(plies) &&
    Number.isInteger(cursor) &&
    Object.values(tags).every((value) => typeof value === "string") &&
    (variation === null || (isLine(variation.mainLine) && variation.fork + 1 in variation.mainLine))
  );
}

/** @param {Game["plies"]} plies */
const isLine = (plies) =>
  plies.length > 0 && plies.every(({ fen, move }, i) => FEN.test(fen) && (!i || MOVE.test(move)));
