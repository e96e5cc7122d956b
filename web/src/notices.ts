// Notices above the game, which stay until they are closed.

import { byId, element, messageOf } from "./dom";

const list = byId("notices", HTMLElement);
const shown = new Map<string, HTMLElement>();

/** Shows a notice, in place of any earlier one on this topic. */
export function notify(topic: string, text: string, ...actions: HTMLElement[]): void {
  const close = element("button", { ariaLabel: "Close", onclick: () => withdraw(topic) }, "×");
  const notice = element("div", {}, element("p", {}, text), ...actions, close);
  withdraw(topic);
  shown.set(topic, notice);
  list.append(notice);
}

export function withdraw(topic: string): void {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/** Makes a handler whose failure is shown as a notice. */
export function reporting(work: () => unknown): () => void {
  const attempt = async () => await work();
  return () => void attempt().catch((error: unknown) => notify("failure", sentence(error)));
}

export function button(label: string, work: () => unknown): HTMLButtonElement {
  return element("button", { onclick: reporting(work) }, label);
}

/** The game's errors are worded for a terminal. */
function sentence(error: unknown): string {
  return messageOf(error)
    .replace(/^error: /, "")
    .replace(/^(cannot|the|it)\b/, (it) => it.charAt(0).toUpperCase() + it.slice(1));
}
