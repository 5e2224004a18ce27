// How hard the engine tries. A shallow search alone still punishes every loose piece, so the low
// levels also overlook moves at random, as beginners do.

/**
 * @typedef {object} Level
 * @property {string} name
 * @property {string} limit The words after `go`.
 * @property {number} sight The share of the legal moves that it considers.
 * @property {boolean} tables Whether it may use the endgame tables.
 */

/** @type {Level[]} */
export const LEVELS = [
  { name: "Beginner", limit: "depth 1", sight: 0.2, tables: false },
  { name: "Novice", limit: "depth 2", sight: 0.45, tables: false },
  { name: "Casual", limit: "depth 3", sight: 0.75, tables: false },
  { name: "Steady", limit: "depth 4", sight: 0.95, tables: false },
  { name: "Strong", limit: "depth 6", sight: 1, tables: false },
  { name: "Expert", limit: "nodes 50000", sight: 1, tables: true },
  { name: "Master", limit: "nodes 500000", sight: 1, tables: true },
  { name: "Full strength", limit: "movetime 3000", sight: 1, tables: true },
];

/** Each side's first move is picked from at most this share, so that games differ. */
const OPENING_SIGHT = 0.5;

/**
 * The words after `go` for a level.
 * @param {Level} level
 * @param {string[]} legal
 * @param {boolean} opening
 * @param {() => number} random
 */
export function limitsOf(level, legal, opening, random = Math.random) {
  const sight = opening ? Math.min(level.sight, OPENING_SIGHT) : level.sight;
  const unseen = [...legal];
  const seen = Array.from({ length: Math.ceil(legal.length * sight) }, () =>
    unseen.splice(Math.floor(random() * unseen.length), 1),
  ).flat();
  return unseen.length === 0 ? level.limit : `${level.limit} searchmoves ${seen.join(" ")}`;
}

/**
 * The options for a level.
 * @param {Level} level
 * @returns {Record<string, number>}
 */
export const optionsOf = (level) => (level.tables ? {} : { TablebasePieces: 0 });
