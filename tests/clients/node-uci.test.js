// A whole game through node-uci, a client that knows nothing of this engine or its game.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Engine } from "node-uci";

const patience = { timeout: 300_000 };

async function startEngine(context) {
  const engine = new Engine(process.env.LEAPER_PROGRAM);
  context.after(() => engine.proc?.kill());
  await engine.init();
  await engine.setoption("Rules", "common");
  return engine.ucinewgame();
}

async function statusOf(engine) {
  engine.write("status");
  const lines = await engine.getBufferUntil((line) => /^(status|info string error)/.test(line));
  return lines.at(-1);
}

test("the handshake gives a name and options that node-uci can read", patience, async (context) => {
  const engine = await startEngine(context);
  assert.match(engine.id.name, /^Leaper /);
  assert.equal(engine.options.get("Hash").type, "spin");
  assert.deepEqual(engine.options.get("UCI_Variant").options, ["jungle"]);
  await engine.quit();
});

test("a deep search beats a shallow one in a whole game", patience, async (context) => {
  const engines = [await startEngine(context), await startEngine(context)];
  const limits = [{ depth: 10 }, { depth: 1 }];
  const moves = [];
  for (;;) {
    const side = moves.length % 2;
    await engines[side].position("startpos", moves);
    const status = await statusOf(engines[side]);
    if (status !== "status playing") {
      assert.match(status, /^status white /, moves.join(" "));
      break;
    }
    const { bestmove, info } = await engines[side].go(limits[side]);
    assert.equal(info.at(-1).pv.split(" ")[0], bestmove);
    moves.push(bestmove);
  }
  assert.equal((await engines[1].go({ movetime: 10 })).bestmove, "(none)");
  await Promise.all(engines.map((engine) => engine.quit()));
});

test("an infinite search reports its lines and ends on stop", patience, async (context) => {
  const engine = await startEngine(context);
  const [info] = await once(engine.goInfinite(), "data");
  assert.equal(info.score.unit, "cp");
  assert.match((await engine.stop()).bestmove, /^([a-g][1-9]){2}$/);
  await engine.quit();
});
