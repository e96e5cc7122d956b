// The game's canvas: which keys it gets, and the text box that stands in for a keyboard.

import { byId } from "./dom";
import { ask } from "./game";
import { onReport } from "./reports";

export const canvas = byId("game", HTMLCanvasElement);
const box = byId("typed", HTMLInputElement);

/** The game does not see these. */
const BROWSERS_KEYS = /^F([2-7]|9|1\d)$/;

export function hasWebGl2(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/**
 * When Chromium emulates a phone, it measures the canvas at the real screen's pixel ratio, and every tap lands
 * in the wrong place. Without that measure the engine goes by `devicePixelRatio`, as it does in Safari.
 */
export async function agreeOnPixelRatio(): Promise<void> {
  const entry = await new Promise<ResizeObserverEntry | undefined>((measured) => {
    const observer = new ResizeObserver(([entry]) => {
      observer.disconnect();
      measured(entry);
    });
    observer.observe(document.body);
  });
  const pixels = entry?.devicePixelContentBoxSize?.[0]?.inlineSize;
  if (pixels && Math.abs(pixels - entry.contentRect.width * devicePixelRatio) > 2) {
    Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
  }
}

function shareKey(event: KeyboardEvent): void {
  if (event.target !== canvas) return;
  const isAShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (BROWSERS_KEYS.test(event.key) || (event.key === "Tab" && event.shiftKey)) {
    event.stopPropagation();
  } else if (!isAShortcut && !/^(Audio|Browser|Media)/.test(event.key)) {
    event.preventDefault();
  }
}

export function connectCanvas(): void {
  addEventListener("keydown", shareKey, { capture: true });
  // A right click goes back, and a finger rests on things to read them.
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onpointerdown = () => canvas.focus();

  box.oninput = () => ask({ do: "type", text: box.value });
  box.onkeydown = ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) {
      ask({ do: "choose" });
      canvas.focus();
    }
  };
  onReport("status", ({ typed, dialog }) => {
    if (typed === null && document.activeElement === box) canvas.focus();
    // While it is being typed in, the game's copy is a frame behind.
    if (document.activeElement !== box) box.value = typed ?? "";
    box.hidden = typed === null;
    readAloud("dialog", dialog ?? "");
  });
  onReport("log", ({ text }) => readAloud("log", text));
}

function readAloud(id: string, text: string): void {
  const region = byId(id, HTMLElement);
  if (region.textContent !== text) region.textContent = text;
}
