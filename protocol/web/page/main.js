// Puts the page together, and follows the address from view to view.

import { readLink } from "./game/link.js";
import { Console } from "./panels/console.js";
import { Server } from "./protocol/server.js";
import { HeatMapView } from "./puzzles/heat_map.js";
import { TrappedView } from "./puzzles/trapped.js";
import { input, onClick, part } from "./ui/dom.js";
import { ask, capitalised, causeOf, toast } from "./ui/notices.js";
import { AnalysisView } from "./views/analysis.js";
import { EditorView } from "./views/editor.js";
import { PlayView } from "./views/play.js";
import { connect } from "./views/services.js";

/** @typedef {{enter: () => void, leave: () => void}} View */

/** @param {string} cause Why the last token failed. */
async function askForToken(cause) {
  part("token-fault").textContent = capitalised(cause);
  input("token").value = "";
  while (!(await ask("token-dialog")));
  return input("token").value;
}

/**
 * Shows the elements whose `data-views` names the view, and marks the links that lead to it.
 * @param {string} name
 */
function reveal(name) {
  /** @param {string | null} names */
  const lists = (names) => names?.split(" ").includes(name) ?? false;
  document.body.dataset.view = name;
  for (const element of document.querySelectorAll("[data-views]")) {
    element.classList.toggle("in-view", lists(element.getAttribute("data-views")));
  }
  for (const link of document.querySelectorAll("[data-current]")) {
    link.ariaCurrent = lists(link.getAttribute("data-current")) ? "page" : null;
  }
}

/** @param {Server} server */
function readAddress(server) {
  const link = readLink(location.hash);
  if (link.token !== null) server.token = link.token;
  // A token must not stay in the address bar, and a reload must not open a link over later moves.
  if (link.token !== null || link.shared) {
    const view = link.shared ? "analyse" : /^\w+$/.test(link.view) ? link.view : "play";
    history.replaceState(null, "", `#${view}`);
  }
  return link;
}

async function start() {
  const server = new Server(askForToken);
  const firstLink = readAddress(server);
  server.addEventListener("change", () => {
    part("trouble").textContent = server.trouble
      ? `${capitalised(server.trouble)}. Trying again…`
      : "";
  });
  new Console(server, () => services.stage.owner?.game);
  const services = connect(server);

  const play = await PlayView.open(services);
  const analysis = new AnalysisView(services, () => play.match);
  /** @type {Map<string, View>} */
  const views = new Map(
    Object.entries({
      play,
      analyse: analysis,
      setup: new EditorView(services, analysis),
      trapped: new TrappedView(services.puzzles),
      chances: new HeatMapView(services.puzzles),
    }),
  );
  onClick("analyse-game", () => analysis.followPlay());
  onClick("play-here", async () => {
    const { rules, current } = analysis.game;
    if (await play.offerGame(rules, current.fen)) location.hash = "play";
  });
  onClick("analysis-reset", () => analysis.load(analysis.game.rules, null));

  /** @type {View | undefined} */
  let current;
  /** @param {ReturnType<typeof readLink>} link */
  const follow = async ({ shared }) => {
    if (shared) await analysis.openLink(shared);
    const { view } = readLink(location.hash);
    const name = views.has(view) ? view : "play";
    current?.leave();
    services.stage.handTo(null);
    reveal(name);
    current = views.get(name);
    current?.enter();
  };
  addEventListener("hashchange", () => follow(readAddress(server)));
  const link = readAddress(server);
  await follow(link.shared ? link : firstLink);
}

addEventListener("unhandledrejection", ({ reason }) => toast(causeOf(reason)));
start();
