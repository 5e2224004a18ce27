// The part of the address after #. It never reaches a server's log.

/** @import { Game } from "./game.js" */

/**
 * @typedef {{rules: string | null, fen: string | null, moves: string[], ply: number}} SharedGame
 */

/**
 * A link to the game, opened at its current position.
 * @param {Game} game
 */
export function linkTo(game) {
  const fields = new URLSearchParams({ fen: game.plies[0].fen, rules: game.rules });
  if (game.last > 0) fields.set("moves", game.moves.join(" "));
  if (game.cursor < game.last) fields.set("ply", `${game.cursor}`);
  return `${location.origin}${location.pathname}#${fields.toString().replaceAll("%2F", "/")}`;
}

/**
 * @param {string} hash
 * @returns {{view: string, token: string | null, shared: SharedGame | null}}
 */
export function readLink(hash) {
  const text = hash.replace(/^#/, "");
  const fields = new URLSearchParams(text);
  const shared = {
    rules: fields.get("rules"),
    fen: fields.get("fen"),
    moves: (fields.get("moves") ?? "").split(/[\s,]+/).filter(Boolean),
    ply: /^\d+$/.test(fields.get("ply") ?? "") ? Number(fields.get("ply")) : Infinity,
  };
  return {
    view: text.split("&")[0],
    // In a token a plus is a plus.
    token: new URLSearchParams(text.replaceAll("+", "%2B")).get("token"),
    shared: fields.has("fen") || fields.has("moves") ? shared : null,
  };
}
