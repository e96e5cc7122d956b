// The buttons beside the game, and the panels that they open.

import { canvas } from "./canvas";
import { byId } from "./dom";
import { updateAddress } from "./link";
import { reporting } from "./notices";

const PANELS = ["editor", "files"] as const;
type Panel = (typeof PANELS)[number];

export function showPanel(shown: Panel | null): void {
  for (const panel of PANELS) {
    byId(panel, HTMLElement).hidden = panel !== shown;
    byId(`show-${panel}`, HTMLElement).ariaExpanded = String(panel === shown);
  }
  if (shown !== "editor") updateAddress({ edit: undefined });
  if (shown === null) canvas.focus();
}

/** Makes the panel's button call `open`, or else close the panel. */
export function connectPanel(panel: Panel, open: () => unknown): void {
  const toggle = () => (byId(panel, HTMLElement).hidden ? open() : showPanel(null));
  byId(`show-${panel}`, HTMLElement).onclick = reporting(toggle);
}

export function connectFullScreen(): void {
  const button = byId("full-screen", HTMLButtonElement);
  button.hidden = !document.fullscreenEnabled;
  button.onclick = reporting(async () => {
    canvas.focus();
    await (document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen());
  });
}
