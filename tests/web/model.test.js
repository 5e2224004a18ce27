// The modules that need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { timeText } from "../../protocol/web/page/game/clock.js";
import { fenOf, placementOf } from "../../protocol/web/page/game/fen.js";
import { Game } from "../../protocol/web/page/game/game.js";
import { LEVELS, optionsOf } from "../../protocol/web/page/game/levels.js";
import { readLink } from "../../protocol/web/page/game/link.js";
import { scoreText } from "../../protocol/web/page/game/score.js";

const ply = (move) => ({ move, fen: "" });

test("a placement is written as it was read", () => {
  const fen = "l5t/1d3c1/r1p1w1e/7/7/7/E1W1P1R/1C3D1/T5L b - - 0 1";
  assert.equal(placementOf(fen).get("g3"), "R");
  assert.equal(fenOf(placementOf(fen), "black"), fen);
});

test("variations never cost the main line", () => {
  const game = new Game("leiden", ["", "a", "b", "c"].map(ply));
  game.goTo(2);
  game.play(ply("x"));
  assert.deepEqual(game.moves, ["a", "b", "x"]);
  game.goTo(1);
  game.play(ply("y"));
  assert.deepEqual(game.moves, ["a", "y"]);
  game.goTo(1);
  game.play(ply("b"));
  assert.deepEqual([game.moves, game.cursor, game.variation], [["a", "b", "c"], 2, null]);
});

test("the levels climb from the lowest skill to the highest", () => {
  const skills = LEVELS.map((level) => optionsOf(level)["Skill Level"]);
  assert.deepEqual([skills[0], skills.at(-1)], [0, 20]);
  assert.ok(skills.slice(1).every((skill, i) => skill > skills[i]));
});

test("scores and times read as players expect", () => {
  assert.equal(scoreText({ unit: "cp", value: -35 }), "−0.35");
  assert.equal(scoreText({ unit: "cp", value: 0 }), "0.00");
  assert.equal(scoreText({ unit: "mate", value: -3 }), "#−3");
  assert.deepEqual([600_000, 61_900, 9_950, 0].map(timeText), [
    "10:00",
    "1:01",
    "0:09.9",
    "0:00.0",
  ]);
});

test("a token in a link keeps its plus signs", () => {
  assert.equal(readLink("#token=a+b/c%3D").token, "a+b/c=");
});
