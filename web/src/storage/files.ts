// The files that the game and the editor see, laid out as in a desktop's data folder.
//
// A file is looked for in this tab's memory, then in the browser's storage, then among the built-in ones.

import * as local from "./local";
import type { FileEntry } from "./local";

/** The folder of the base rules and the built-in packs. Only their edited files are stored. */
export const BUILT_IN = "assets";
/** Where a file waits while the game reads it. */
export const UPLOADS = "uploads";

/** Sends `change` after any write, and `unkept` with the cause when one was not stored. */
export const events = new EventTarget();

const builtIn = new Map<string, FileEntry>();
const inMemory = new Map<string, FileEntry>();
/** For each file that could not be stored, when the stored one was written. */
const waiting = new Map<string, number | undefined>();
/** When each stored file was written, as far as this tab has written or claimed it. */
const lastSeen = new Map<string, number | undefined>();
/** The folders that exist only in this tab's memory, and hide any stored ones. */
const passing = new Set([UPLOADS]);
let isGuest = false;

/** From now on, no stored file is seen or changed but the settings. */
export function becomeGuest(): void {
  isGuest = true;
}

export function layBuiltIn(all: Map<string, Uint8Array>): void {
  for (const [path, bytes] of all) builtIn.set(`${BUILT_IN}/${path}`, entryOf(bytes, 0));
}

const isInside = (path: string, folder: string) => path.startsWith(`${folder}/`);

function isStorable(path: string): boolean {
  if (local.isRefused || (isGuest && path !== "settings.ron")) return false;
  return ![...passing].some((folder) => isInside(path, folder));
}

export function entryOf(bytes: Uint8Array, written = Date.now()): FileEntry {
  return { length: bytes.length, written, read: () => bytes };
}

const stored = (path: string) => (isStorable(path) ? local.get(path) : undefined);
const find = (path: string) => inMemory.get(path) ?? stored(path) ?? builtIn.get(path);
const ownPaths = () => [...inMemory.keys(), ...local.paths().filter(isStorable)];

export function read(path: string): Uint8Array | undefined {
  return find(path)?.read();
}

/** The file's length, and when it was written. */
export function stamp(path: string): Float64Array | undefined {
  const file = find(path);
  return file && Float64Array.of(file.length, file.written);
}

/** The paths of the files in a folder at any depth, from that folder. */
export function pathsIn(folder: string): string[] {
  const inside = [...ownPaths(), ...builtIn.keys()].filter((it) => isInside(it, folder));
  return [...new Set(inside)].map((it) => it.slice(folder.length + 1)).sort();
}

/** The names of the files and folders directly inside. */
export function namesIn(folder: string): string[] {
  return [...new Set(pathsIn(folder).map((it) => it.replace(/\/.*/s, "")))];
}

/** The files in a folder that are not as they were built in. */
export function editedIn(folder: string): string[] {
  return ownPaths().filter((it) => isInside(it, folder));
}

export function isEdited(folder: string): boolean {
  return editedIn(folder).length > 0;
}

/** Whether the file would be lost if this tab were closed. */
export function isUnkept(path: string): boolean {
  return inMemory.has(path);
}

/** Notes how the stored file stands, for `isAsLastSeen`. */
export function look(path: string): void {
  lastSeen.set(path, stored(path)?.written);
}

/** Whether no other tab has written the file since this one last wrote it or looked. */
export function isAsLastSeen(path: string): boolean {
  return stored(path)?.written === lastSeen.get(path);
}

/** If the file cannot be stored, this throws, but keeps it in memory, to be downloaded or stored later. */
export function write(path: string, bytes: Uint8Array): void {
  // The time tells versions apart, so no two have the same.
  const file = entryOf(bytes, Math.max(Date.now(), (find(path)?.written ?? 0) + 1));
  inMemory.set(path, file);
  try {
    if (isStorable(path)) store(path, file);
  } catch (error) {
    waiting.set(path, stored(path)?.written);
    events.dispatchEvent(new CustomEvent("unkept", { detail: error }));
    throw error;
  } finally {
    events.dispatchEvent(new Event("change"));
  }
}

/** Like `write`, for a caller that can go on from memory. */
export function writeOrHold(path: string, bytes: Uint8Array): void {
  try {
    write(path, bytes);
  } catch {
    // The `unkept` event has told the player.
  }
}

function store(path: string, file: FileEntry): void {
  local.change(new Map([[path, file]]));
  inMemory.delete(path);
  waiting.delete(path);
  look(path);
}

/** Removes a file, or undoes the edits to a built-in one. The room goes to any file that is waiting. */
export function remove(path: string): void {
  inMemory.delete(path);
  waiting.delete(path);
  if (isStorable(path)) local.remove(path);
  look(path);
  for (const [other, replaces] of waiting) {
    const file = inMemory.get(other);
    try {
      if (file && stored(other)?.written === replaces) store(other, file);
    } catch {
      // It goes on waiting, and the player has been told.
    }
  }
  events.dispatchEvent(new Event("change"));
}

export function isAnyWaiting(): boolean {
  return waiting.size > 0;
}

/** Puts these files in place of a whole folder. If they cannot all be stored, they last for this visit, and this throws. */
export function replaceFolder(folder: string, contents: Map<string, Uint8Array>): void {
  const changes = new Map<string, FileEntry | null>(editedIn(folder).map((it) => [it, null]));
  for (const path of changes.keys()) [inMemory, waiting].forEach((it) => it.delete(path));
  for (const [path, bytes] of contents) changes.set(`${folder}/${path}`, entryOf(bytes));
  try {
    if (isStorable(`${folder}/`)) local.change(changes);
  } catch (error) {
    passing.add(folder);
    throw error;
  } finally {
    for (const [path, file] of changes) if (file && !isStorable(path)) inMemory.set(path, file);
    events.dispatchEvent(new Event("change"));
  }
}

addEventListener("storage", ({ key }) => {
  if (key?.startsWith(local.PREFIX) ?? true) events.dispatchEvent(new Event("change"));
});
