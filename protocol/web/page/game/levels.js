// How hard the engine tries.

/**
 * @typedef {object} Level
 * @property {string} name
 * @property {number} skill The engine's `Skill Level`.
 */

/** @type {Level[]} */
export const LEVELS = [
  { name: "Beginner", skill: 0 },
  { name: "Novice", skill: 2 },
  { name: "Casual", skill: 4 },
  { name: "Steady", skill: 7 },
  { name: "Strong", skill: 10 },
  { name: "Expert", skill: 13 },
  { name: "Master", skill: 17 },
  { name: "Full strength", skill: 20 },
];

/** The words after `go`. Only full strength takes all of this time. */
export const MOVE_LIMIT = "movetime 3000";

/**
 * The options for a level.
 * @param {Level} level
 * @returns {Record<string, number>}
 */
export const optionsOf = (level) => ({ "Skill Level": level.skill });
