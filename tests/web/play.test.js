import assert from "node:assert/strict";
import {
  cell,
  counts,
  eventually,
  holds,
  move,
  named,
  newGame,
  pageTest,
  playFrom,
  press,
  sees,
  start,
} from "./support.js";

pageTest("a click shows the legal targets, and the engine answers the move", async (page) => {
  await page.goto("/");
  await page.click(`${cell("g3")}.movable`);
  const targets = await page.$$eval(".target", (cells) => cells.map((each) => each.dataset.square));
  assert.deepEqual(targets.sort(), ["f3", "g2", "g4"]);
  await page.click(cell("g4"));
  await counts(page, "#moves button", 2);
  await counts(page, ".squares .last", 2);

  await press(page, "Hint");
  await counts(page, ".arrows .hint", 1);
  await press(page, "Take back");
  await counts(page, "#moves button", 0);
  await named(page, "g3", "g3, white rat, strength 1");
});

pageTest("the old game takes no move while a slow server sets up the new one", async (page) => {
  let line = Promise.resolve();
  await page.routeWebSocket(/ws$/, (socket) => {
    socket.connectToServer().onMessage(async (message) => {
      await line;
      socket.send(message);
    });
  });
  await page.goto("/");
  await counts(page, ".movable", 8);
  await press(page, "New game");
  await page.keyboard.press("Escape");
  await counts(page, ".movable", 8);

  let release = () => {};
  await press(page, "New game");
  line = new Promise((resolve) => (release = resolve));
  await start(page, { side: "Both sides" });
  assert.equal(await page.locator(".movable").count(), 0);
  release();
  await move(page, "g3g4");
  await sees(page, "#status-title", "Black to move");
});

pageTest("a drag moves a piece on a flipped board, but only to a legal square", async (page) => {
  await newGame(page, { side: "Both sides" });
  await press(page, "Flip the board");
  await eventually(() => page.getAttribute("[role=gridcell]", "data-square"), "g1");
  await page.dragAndDrop(`${cell("a3")}.movable`, cell("a6"));
  await page.dragAndDrop(`${cell("a3")}.movable`, cell("a4"));
  await sees(page, "#moves", "1a3–a4");
});

pageTest("a game against the engine ends with its result and reason", async (page) => {
  await playFrom(page, "7/7/3L3/7/7/7/r6/7/7 w", { level: "8" });
  await move(page, "d7d8");
  await move(page, "d8d9");
  await sees(page, "#status-title", "White wins");
  await sees(page, "#status-detail", "White entered the den.");
  await counts(page, ".movable", 0);
});

pageTest("a whole game from the start is played to its end, and reaches PGN", async (page) => {
  await newGame(page, { side: "Both sides" });
  const lion = ["g1", "f1", "e1", "e2", "d2", "d3", "d4", "d5", "d6", "d7", "d8", "d9"];
  const tiger = ["g9", "f9", "e9", "e8", "d8", "c8", "c9", "b9", "c9", "b9", "c9"];
  for (let step = 1; step < lion.length; ++step) {
    await move(page, lion[step - 1] + lion[step]);
    if (step < tiger.length) await move(page, tiger[step - 1] + tiger[step]);
  }
  await sees(page, "#status-title", "White wins");
  await page.getByRole("link", { name: "Analyse game" }).click();
  await holds(page, "#pgn", /\[Result "1-0"\][^]*11\. /);
});

pageTest("the engine opens when the user takes Black, and the user can resign", async (page) => {
  await newGame(page, { side: "Black" });
  await counts(page, "#moves button", 1);
  await sees(page, "#bottom-name", "You");
  await press(page, "Resign");
  await page.click("#confirm-action");
  await sees(page, "#status-detail", "Black resigned.");
  await page.getByRole("link", { name: "Analyse game" }).click();
  await holds(page, "#pgn", /\[Result "1-0"\]/);
});

pageTest("the engine plays itself to a result", async (page) => {
  await playFrom(page, "7/7/7/3L3/7/7/7/7/r6 b", { side: "Watch", level: "6" });
  await sees(page, "#status-title", "Black wins");
  await counts(page, "#moves button", 5);
});

pageTest("a side whose time runs out loses", async (page) => {
  await page.clock.install();
  await newGame(page, { side: "Both sides", time: "1+0" });
  await sees(page, "#top-clock", "1:00");
  await move(page, "a3a4");
  await page.waitForSelector("#top-clock.running");
  await page.clock.fastForward(61_000);
  await sees(page, "#status-detail", "Black ran out of time.");
  await press(page, "New game");
  await start(page, { time: "3+2" });
  await sees(page, "#bottom-clock", "3:00");
  await move(page, "a3a4");
  await counts(page, "#moves button", 2);
  await page.waitForSelector("#bottom-clock.running");
});

pageTest("the rules panel changes the rules that the server applies", async (page) => {
  await playFrom(page, "6t/7/7/7/r6/E6/7/7/7 w", { side: "Both sides" });
  await move(page, "a4a5");
  await counts(page, "#moves button", 1);
  await page.click("summary");
  await page.getByLabel("The wolf is stronger than the dog").click();
  await sees(page, "#strengths", /5Panther4Wolf3Dog/);
  await counts(page, "#moves button", 1);

  await page.selectOption("#preset", "common");
  await sees(page, "#confirm-question", /forbid a move/);
  await page.click("#confirm-action");
  await sees(page, "#rules-name", "Common");
  assert.match(await page.innerText("#primer"), /The elephant cannot take the rat/);
  assert.doesNotMatch(await page.innerText("#primer"), /files only/);
  await counts(page, "#moves button", 0);
  await named(page, "a5", /white elephant/);
});
