// Files in `localStorage`. Unlike IndexedDB, it can be written at once as a tab closes.
//
// A file's key is `scrywell/PATH`. Its value is `1:LENGTH:WRITTEN:DATA`: the format, the length in
// bytes, the milliseconds since 1970, and the deflated bytes, one to a character.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

export const PREFIX = "scrywell/";
const HEADER = /^1:(\d+):(\d+):/;

export interface FileEntry {
  length: number;
  written: number;
  read: () => Uint8Array;
}

/** `null` if the browser refuses the site any storage. */
const storage = (() => {
  try {
    localStorage.getItem(PREFIX);
    return localStorage;
  } catch {
    return null;
  }
})();

export const isRefused = storage === null;

export function paths(): string[] {
  const keys = Object.keys(storage ?? {}).filter((it) => it.startsWith(PREFIX));
  return keys.map((it) => it.slice(PREFIX.length));
}

export function get(path: string): FileEntry | undefined {
  const value = storage?.getItem(PREFIX + path) ?? null;
  if (value === null) return undefined;
  const [header, length = 1, written = 0] = HEADER.exec(value) ?? [];
  const read = () => {
    if (header === undefined) throw new Error("the browser's copy of it is damaged");
    return inflateSync(strToU8(value.slice(header.length), true));
  };
  return { length: Number(length), written: Number(written), read };
}

export function remove(path: string): void {
  storage?.removeItem(PREFIX + path);
}

/** Writes each file, or removes it if it is `null`. If the browser refuses any, it changes none. */
export function change(changes: Map<string, FileEntry | null>): void {
  if (!storage) throw new Error("this browser refuses the page any storage");
  const before = new Map<string, string | null>();
  const removalsFirst = [...changes].sort(([, a], [, b]) => Number(!!a) - Number(!!b));
  try {
    for (const [path, file] of removalsFirst) {
      const old = storage.getItem(PREFIX + path);
      if (file) storage.setItem(PREFIX + path, encode(file));
      else remove(path);
      before.set(path, old);
    }
  } catch (cause) {
    // Undone in reverse, there is room for each old value.
    for (const [path, old] of [...before].reverse()) {
      if (old === null) remove(path);
      else storage.setItem(PREFIX + path, old);
    }
    const isFull = cause instanceof DOMException && cause.name === "QuotaExceededError";
    throw new Error(`this browser's storage ${isFull ? "is full" : "refuses it"}`, { cause });
  }
}

function encode({ length, written, read }: FileEntry): string {
  return `1:${length}:${written}:${strFromU8(deflateSync(read(), { level: 3 }), true)}`;
}
