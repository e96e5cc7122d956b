// Hands the game's reports to the parts of the page that want them.

import type { Reports } from "./messages";

const events = new EventTarget();

/** The last report of each kind. */
export const latest: Partial<Reports> = {};

export function onReport<K extends keyof Reports>(kind: K, hear: (it: Reports[K]) => void): void {
  events.addEventListener(kind, () => hear(latest[kind] as Reports[K]));
}

/** The game calls this in the middle of a frame, so listeners are told once that is over. */
export function report(json: string): void {
  const heard = JSON.parse(json) as { is: keyof Reports };
  queueMicrotask(() => {
    Object.assign(latest, { [heard.is]: heard });
    events.dispatchEvent(new Event(heard.is));
  });
}
