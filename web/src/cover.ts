// The title art that covers the page while the game loads, or when it cannot run.

import { byId } from "./dom";

const cover = byId("cover", HTMLElement);
const progress = byId("progress", HTMLProgressElement);
const text = byId("cover-text", HTMLElement);
const reload = byId("reload", HTMLButtonElement);
let hasFailed = false;

reload.onclick = () => location.reload();

export function showProgress(share: number): void {
  progress.value = share;
}

export function uncover(): void {
  cover.hidden = !hasFailed;
}

/** The first failure stays, since the later ones follow from it. */
export function showFailure(message: string): void {
  if (!hasFailed) text.textContent = message;
  hasFailed = progress.hidden = true;
  cover.hidden = reload.hidden = false;
}
