// Downloads the game, and sends it requests.

import { XzReadableStream } from "xz-decompress";
import init, { builtInFiles, type PackFile, request } from "#game";
import gameUrl from "../generated/scrywell.wasm.xz?url";
import type { Request } from "./messages";
import * as files from "./storage/files";

/** The size of the download. A server need not say it. */
declare const GAME_BYTES: number;

/** Compiles the game as it arrives. `onProgress` is given numbers from 0 to 1. */
export async function loadGame(onProgress: (share: number) => void): Promise<void> {
  const response = await fetch(gameUrl);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  let received = 0;
  const count = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward) {
      onProgress((received += chunk.length) / GAME_BYTES);
      onward.enqueue(chunk);
    },
  });
  const wasm = new XzReadableStream(response.body.pipeThrough(count));
  const headers = { "Content-Type": "application/wasm" };
  await init({ module_or_path: new Response(wasm, { headers }) });
  files.layBuiltIn(copyOut(builtInFiles()));
}

/** Copies files out of the game's memory, and frees them there. */
export function copyOut(listed: PackFile[]): Map<string, Uint8Array> {
  const copies = new Map(listed.map((it) => [it.path, it.bytes]));
  listed.forEach((it) => it.free());
  return copies;
}

export function ask(asked: Request): void {
  request(JSON.stringify(asked));
}

export function reloadRules(): void {
  ask({ do: "reload", isBaseEdited: files.isEdited(files.BUILT_IN) });
}
