// Starts the page: reads the link, loads the game, and connects the two.

import { setAudible, start } from "#game";
import { agreeOnPixelRatio, canvas, connectCanvas, hasWebGl2 } from "./canvas";
import { showFailure, showProgress, uncover } from "./cover";
import { messageOf } from "./dom";
import { loadGame } from "./game";
import { receivePack } from "./guest";
import { type Link, readLink, updateAddress } from "./link";
import type { Launch } from "./messages";
import { button, notify, reporting, withdraw } from "./notices";
import { connectFullScreen, connectPanel } from "./panels";
import { onReport } from "./reports";
import { catchUp, openSaves } from "./saves-panel";
import { joinOtherTabs } from "./storage/claims";
import * as files from "./storage/files";
import { isRefused } from "./storage/local";
import { connectUploads } from "./uploads";

/** The editor is most of the page's code, so it is fetched only when it is wanted. */
const editor = () => import("./editor/panel");
const openEditor = async (pack?: string) => (await editor()).openEditor(pack);

async function run(): Promise<void> {
  addEventListener("hashchange", () => location.reload());
  if (!hasWebGl2()) {
    return showFailure(
      "Scrywell needs WebGL2, which this browser lacks or has switched off. Turn on graphics acceleration in its settings, or use a recent Chrome, Firefox or Safari.",
    );
  }
  try {
    await loadGame(showProgress);
  } catch (error) {
    return showFailure(`The game could not be loaded: ${messageOf(error)}`);
  }

  let link: Link = { place: "title" };
  let [packs, complaint]: [string[], string | null] = [[], null];
  try {
    const read = readLink(location.hash);
    packs = read.pack === undefined ? [] : [receivePack(read.pack)];
    link = read;
  } catch (error) {
    complaint = messageOf(error);
  }
  if (link.pack === undefined && !isRefused) await joinOtherTabs();

  await agreeOnPixelRatio();
  connectCanvas();
  watchStorage();
  watchTheTab();
  followTheGame(link);
  const launch: Launch = {
    place: link.place,
    scene: link.scene ?? null,
    complaint,
    packs,
    isBaseEdited: files.isEdited(files.BUILT_IN),
    isTouchScreen: matchMedia("(pointer: coarse)").matches,
  };
  start(JSON.stringify(launch), link.seed);
}

/** Uncovers the game at its first report, and keeps the address on the place that it shows. */
function followTheGame(link: Link): void {
  let hasBegun = false;
  updateAddress(link);
  onReport("status", ({ place, scene }) => {
    // A reload continues a Descent, where its seed would begin it again.
    if (place !== link.place || place === "play") link.seed = undefined;
    updateAddress({ place, scene: scene ?? undefined, seed: link.seed });
    if (hasBegun) return;
    hasBegun = true;
    uncover();
    canvas.focus();
    connectFullScreen();
    connectPanel("editor", openEditor);
    connectPanel("files", openSaves);
    connectUploads(async (pack) => (await editor()).welcomePack(pack));
    if (link.edit !== undefined) reporting(() => openEditor(link.edit))();
  });
}

function watchStorage(): void {
  const warn = (text: string) => notify("storage", text, button("Files", openSaves));
  if (isRefused) {
    warn(
      "This browser refuses the page any storage, so nothing outlasts this tab. Download what you want to keep.",
    );
  }
  let hasWarned = false;
  files.events.addEventListener("unkept", (event) => {
    if (hasWarned) return;
    hasWarned = true;
    const cause = messageOf((event as CustomEvent).detail);
    warn(
      `Your latest changes are not kept, since ${cause}. What was kept before is safe. Download them, or delete old replays to make room.`,
    );
  });
  files.events.addEventListener("change", () => {
    if (!hasWarned || files.isAnyWaiting()) return;
    hasWarned = false;
    withdraw("storage");
  });
}

/** Sound begins at the first gesture. A tab that is hidden, closed or broken saves and falls silent. */
function watchTheTab(): void {
  let [hasGestured, isBroken] = [false, false];
  const follow = () => setAudible(hasGestured && !isBroken && !document.hidden);
  for (const gesture of ["keydown", "pointerup", "touchend"]) {
    const hear = () => {
      hasGestured = true;
      follow();
    };
    addEventListener(gesture, hear, { capture: true });
  }
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) catchUp();
    follow();
  });
  addEventListener("pagehide", catchUp);

  const stop = (cause: string) => {
    if (isBroken) return;
    isBroken = true;
    showFailure(`The game has stopped: ${cause}. Reload to carry on from your last move.`);
    catchUp();
    follow();
  };
  canvas.addEventListener("webglcontextlost", () => stop("the browser took its graphics away"));
  onReport("stopped", () => stop("the graphics card reported an error"));
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) stop("it met a fault of its own");
  });
}

run().catch((error: unknown) => showFailure(`The game could not start: ${messageOf(error)}`));
