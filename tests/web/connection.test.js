import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  analyse,
  counts,
  holds,
  move,
  named,
  newGame,
  pageTest,
  press,
  scratch,
  sees,
  serve,
} from "./support.js";

async function type(page, command) {
  await page.fill("#command", command);
  await page.press("#command", "Enter");
}

pageTest("a game goes on after the server has been away", async (page, t) => {
  let server = await serve();
  t.after(() => server.stop());
  await newGame(page, { time: "10+5" }, server.url);
  await move(page, "a3a4");
  await counts(page, "#moves button", 2);
  await page.waitForSelector(".movable");

  await server.stop();
  await sees(page, "#trouble", /Trying again/);
  await counts(page, ".clock.running", 0);
  await move(page, "a4a5");
  server = await serve([], server.port);
  await counts(page, "#moves button", 4);
  await sees(page, "#trouble", "");
  await page.waitForSelector("#bottom-clock.running");
});

pageTest("neither a reload nor a shared link loses the game being played", async (page) => {
  await newGame(page, { side: "Both sides" });
  await move(page, "g3g4");
  await counts(page, "#moves button", 1);
  await page.reload();
  await sees(page, "#status-title", "Black to move");
  await analyse(page, { moves: "a3a4 a7a6" });
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await sees(page, "#moves", "1g3–g4");

  const other = await page.context().newPage();
  await other.goto("/");
  await move(other, "a7a6");
  await counts(other, "#moves button", 2);
  await page.reload();
  await sees(page, "#moves", "1g3–g4");
});

pageTest("games saved in version 1 open", async (page) => {
  const sample = readFileSync(new URL("samples/saved-1.json", import.meta.url), "utf8");
  await page.addInitScript((text) => {
    for (const [key, value] of Object.entries(JSON.parse(text))) {
      localStorage.setItem(key, JSON.stringify(value));
    }
  }, sample);
  await page.goto("/");
  await sees(page, "#status-detail", "Black resigned.");
  await sees(page, "#bottom-clock", "4:51");
  await sees(page, "#rules-name", "Common");
  await page.getByRole("link", { name: "Analyse", exact: true }).click();
  await sees(page, "#moves .variation", "a3–a4");
  await holds(page, "#line-count", "2");
});

pageTest("a saved game that cannot be read is set aside", async (page) => {
  const newer = '{"version":999}';
  await page.addInitScript((text) => localStorage.setItem("leaper.play", text), newer);
  await page.goto("/");
  await sees(page, "#toast", /set aside/);
  await sees(page, "#status-title", "Your move");
  assert.equal(await page.evaluate(() => localStorage.getItem("leaper.play.unreadable")), newer);
});

pageTest("the token is asked for, or taken from the link, and never shown", async (page, t) => {
  const token = "a-token-for+this-test";
  writeFileSync(join(scratch, "token"), token, { mode: 0o600 });
  const server = await serve(["--token-file", join(scratch, "token"), "--rules", "common"]);
  t.after(() => server.stop());

  await page.goto(server.url);
  await page.fill("#token", "mistyped");
  await press(page, "Connect");
  await sees(page, "#token-fault", /token/i);
  await page.fill("#token", token);
  await press(page, "Connect");
  await named(page, "c3", "c3, white wolf, strength 4");
  await press(page, "Protocol");
  await sees(page, "#console-log", /rules name common/);
  assert.ok(!(await page.textContent("#console-log")).includes(token));

  const other = await page.context().newPage();
  await other.goto(`${server.url}#token=${token}`);
  await sees(other, "#status-title", "Your move");
  assert.equal(other.url(), `${server.url}#play`);
});

pageTest(
  "the console shows the exchange, and what is typed leaves the game alone",
  async (page) => {
    await newGame(page, { side: "Both sides" });
    await move(page, "g3g4");
    await counts(page, "#moves button", 1);
    await press(page, "Protocol");
    await sees(page, "#console-log", /board >move g3g4/);
    await type(page, "d");
    await sees(page, "#console-log", /console <Fen: \S+6R/);
    await type(page, "nonsense");
    await sees(page, "#console-log .refused", /nonsense/);
    await type(page, "quit");
    await sees(page, "#console-log", /\(closed\)/);
    await move(page, "a7a6");
    await counts(page, "#moves button", 2);
  },
);
