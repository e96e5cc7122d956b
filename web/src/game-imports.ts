// All that the game's WebAssembly imports from the page.

export { messageOf } from "./dom";
export { report } from "./reports";
export * as claims from "./storage/claims";
export * as files from "./storage/files";

/** Calls back into the game, which can then catch its own panic. */
export function call(work: () => void): void {
  work();
}
