import assert from "node:assert/strict";
import {
  analyse,
  cell,
  counts,
  eventually,
  holds,
  move,
  named,
  pageTest,
  press,
  recordSent,
  sees,
} from "./support.js";

const OPENING = "g3g4 a7a6 g4g5 a6a5";

pageTest("analysis shows lines, arrows, the bar and a graph", async (page) => {
  await analyse(page, { moves: OPENING });
  await counts(page, "#lines .move", 3);
  await counts(page, ".arrows path", 3);
  await sees(page, "#score", /^[+−]?\d+\.\d+$/);
  assert.match(await page.getAttribute("#eval-bar", "aria-valuenow"), /^\d+$/);
  await eventually(() => page.getAttribute("#graph .area", "d"), /L0,\S+ 1,\S+ 2,\S+ 3,\S+ 4,/);
  await page.selectOption("#line-count", "1");
  await counts(page, ".arrows path", 1);
  await page.click("#lines button");
  await counts(page, "#moves button", 5);
  await page.getByRole("switch").uncheck();
  await counts(page, "#lines li, .arrows path", 0);
});

pageTest("scores are White's whoever is to move", async (page) => {
  await analyse(page, { fen: "7/7/7/7/7/7/L6/3t3/7 b" });
  await sees(page, "#score", "#−1");
  assert.equal(await page.getAttribute("#eval-bar", "aria-valuenow"), "0");
});

pageTest("keys step through the game, and a variation keeps the main line", async (page) => {
  await analyse(page, { moves: OPENING });
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await sees(page, "#moves [aria-current]", "g3–g4");
  await move(page, "g7g6");
  await sees(page, "#moves .variation", "g7–g6");
  await page.reload();
  await press(page, "Back to the main line");
  await page.keyboard.press("End");
  await sees(page, "#moves [aria-current]", "a6–a5");
});

pageTest("a tablebase position gives every move's result and distance", async (page) => {
  await analyse(page, { fen: "7/7/3e3/7/7/7/3E3/7/7 w" });
  await sees(page, "#endgame-verdict", /^White loses in \d+ plies$/);
  await counts(page, "#endgame-moves .badge.loss", 4);
  await page.click(`${cell("d3")}.movable`);
  await named(page, "d4", /^d4, legal move, Loss \d+$/);
  await page.click("#endgame-moves button");
  await sees(page, "#endgame-verdict", /^Black wins in \d+ plies$/);
  await press(page, "New board");
  await page.waitForSelector("#endgame", { state: "hidden" });
});

pageTest("a bad FEN names its fault and loses nothing", async (page) => {
  await analyse(page, { moves: OPENING });
  await page.fill("#fen", "7/7/7/7/7/7/7/7/LL5 w");
  await press(page, "Load FEN");
  await sees(page, "#fen-fault", /lion/);
  await move(page, "g5g6");
  await counts(page, "#moves button", 5);
  await holds(page, "#fen", /6R/);
  await page.fill("#fen", "  7/7/3j3/7/7/7/3E3/7/7   r ");
  await page.press("#fen", "Enter");
  await holds(page, "#fen", "7/7/3p3/7/7/7/3E3/7/7 w - - 0 1");
});

pageTest("a position is set up by hand, and the server judges it", async (page) => {
  await analyse(page, { moves: "" });
  await page.getByRole("link", { name: "Set up" }).click();
  await press(page, "Clear board");
  await press(page, "White lion");
  await page.click(cell("b5"));
  await press(page, "Black rat");
  await page.click(cell("g8"));
  await page.selectOption("#editor-side", "black");
  await press(page, "Analyse it");
  await sees(page, "#editor-fault", /water/);
  await press(page, "Move");
  await page.dragAndDrop(cell("b5"), cell("a5"));
  await press(page, "Analyse it");
  await holds(page, "#fen", "7/6r/7/7/L6/7/7/7/7 b - - 0 1");
});

pageTest(
  "PGN and links carry a game with its rules",
  async (page) => {
    await analyse(page, { moves: OPENING, rules: "common OwnTrapsWeaken=true", ply: "3" });
    await press(page, "Copy PGN");
    await sees(page, "#toast", "PGN copied.");
    const pgn = await page.evaluate(() => navigator.clipboard.readText());
    const link = await page.inputValue("#link");

    await analyse(page, { moves: "" });
    await holds(page, "#link", /rules=leiden$/);
    await page.fill("#pgn", "1. a3a9");
    await press(page, "Load PGN");
    await sees(page, "#pgn-fault", /a3a9/);
    await page.fill("#pgn", `\uFEFF${pgn.replaceAll("\n", "\r\n")}`);
    await press(page, "Load PGN");
    await holds(page, "#link", link.replace("&ply=3", ""));

    await page.goto(link);
    await sees(page, "#moves [aria-current]", "g4–g5");
    await sees(page, "#rules-name", "Custom");
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

pageTest("text from a link, a FEN or a PGN stays text and stays one command", async (page) => {
  const sent = recordSent(page);
  const markup = "<img src=x id=planted>";
  for (const field of ["fen", "moves", "rules"]) {
    await page.goto("about:blank");
    await page.goto(`#${new URLSearchParams({ moves: "", [field]: `${markup}\r\nbench` })}`);
    await sees(page, "#toast", /./);
  }
  await holds(page, "#pgn", /\[Event/);
  await press(page, "Protocol");
  await page.fill("#pgn", `[White "${markup}"]\n\n1. a3a4 {\nbench\n} *`);
  await press(page, "Load PGN");
  await counts(page, "#moves button", 1);
  await holds(page, "#pgn", /^\[Event[^]*\[White "<img src=x id=planted>"\]/);
  await counts(page, "#planted", 0);
  assert.ok(sent.filter((line) => line.includes("bench")).length >= 4);
  assert.deepEqual(
    sent.filter((line) => /[\r\n]|^bench/.test(line)),
    [],
  );
});
