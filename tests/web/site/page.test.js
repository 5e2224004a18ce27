// The static site, with no Leaper server anywhere.

import assert from "node:assert/strict";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import {
  all,
  analyse,
  click,
  counts,
  eventually,
  move,
  newGame,
  open,
  pageTest,
  press,
  read,
  sees,
  useServer,
} from "../support.js";
import { serveSite } from "./files.js";

const siteTest = (name, body, { isolated = false, ...options } = {}) =>
  pageTest(name, async (page, t) => body(page, await useServer(t, serveSite({ isolated }))), {
    serverless: true,
    ...options,
  });

const isKeptOffline = (page) =>
  eventually(() => page.evaluate(() => navigator.serviceWorker.controller !== null), true);

siteTest("a whole game is played, for a download of under 2 MB", async (page, site) => {
  await newGame(page, { side: "Watch", level: "1" });
  await sees(page, "#status-title", /wins|Draw/);
  assert.ok((await all(page, "#moves button")).length > 10);
  await isKeptOffline(page);
  const sizes = [...site.served].map((file) => gzipSync(readFileSync(file)).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 2_000_000);
});

for (const isolated of [false, true]) {
  siteTest(
    `analysis, tables and proofs work and stop, ${isolated ? "with" : "without"} threads`,
    async (page, site) => {
      await analyse(page, { moves: "g3g4 a7a6" }, { engine: true });
      await counts(page, "#lines .move", 3);
      // The next position is analysed only once this search has stopped.
      await press(page, "Prove");
      await sees(page, "#proof-verdict", "Proving…");
      await analyse(page, { fen: "7/7/3e3/7/7/7/3E3/7/7 w" });
      await sees(page, "#endgame-verdict", "White loses in 12 plies");
      await analyse(page, { fen: "7/5E1/4r2/7/7/7/3L3/1l5/5R1 w" });
      await sees(page, "#endgame-detail", /installed program/);
      await press(page, "Prove");
      await sees(page, "#proof-verdict", "Proved: White wins");
      assert.equal(site.served.has(join(site.folder, "engine/threads.wasm")), isolated);
      assert.equal(site.served.has(join(site.folder, "engine/single.wasm")), !isolated);
    },
    { isolated },
  );
}

siteTest("set-up, practice, the gadgets and both puzzles work", async (page) => {
  await open(page, "#trapped");
  await sees(page, "#walk-result", "Trapped on square 2084 after 2,015 moves");
  await open(page, "#chances");
  await sees(page, "#heat-result", "0.875");
  await open(page, "#gadgets");
  await sees(page, "#gadget-verdict", "You can do it in 15 moves.");
  await press(page, "Play a formula");
  await sees(page, "#gadget-winner", /^White wins/);
  await open(page, "#practice");
  await press(page, "Solution");
  await eventually(async () => (await all(page, "#moves button")).length > 0, true);
  await open(page, "#setup");
  await counts(page, "#board .ranked", 16);
});

siteTest(
  "the four-piece tables are made once, and kept",
  async (page) => {
    await analyse(page, { fen: "2c2e1/7/7/R6/7/6L/7/7/7 w" });
    await sees(page, "#endgame-detail", /button/);
    await click(page, "#make-tables");
    await eventually(async () => (await read(page, "#tables-progress", "value")) > 0, true);
    await sees(page, "#endgame-verdict", "White wins in 103 plies");
    await page.reload();
    await sees(page, "#endgame-verdict", "White wins in 103 plies");
  },
  { only: "chromium" },
);

siteTest("it works offline after one visit", async (page, site) => {
  await open(page);
  await isKeptOffline(page);
  site.stop();
  await page.reload();
  await move(page, "g3g4");
  await counts(page, "#moves button", 2);
  await eventually(async () => (await all(page, "img", "naturalWidth")).includes(0), false);
  await open(page, "#trapped");
  await sees(page, "#walk-result", /^Trapped/);
});

siteTest("a new version takes over, and the game is still there", async (page, site) => {
  await open(page);
  await move(page, "g3g4");
  await counts(page, "#moves button", 2);
  await isKeptOffline(page);

  appendFileSync(join(site.folder, "main.js"), `document.body.dataset.version = "next";\n`);
  const list = join(site.folder, "files.js");
  writeFileSync(list, readFileSync(list, "utf8").replace('version: "', 'version: "next'));
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await eventually(
    () => page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting)),
    true,
  );
  await page.evaluate(() => location.reload());
  await eventually(() => read(page, "body", "data-version"), "next");
  await counts(page, "#moves button", 2);
  await eventually(() => page.evaluate(async () => (await caches.keys()).length), 1);
});

siteTest(
  "the browser finds it fit to install",
  async (page) => {
    await open(page);
    await isKeptOffline(page);
    const session = await page.createCDPSession();
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    // Each test has a private window.
    assert.deepEqual(
      installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
      [],
    );
  },
  { only: "chromium" },
);
