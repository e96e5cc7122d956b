// Packs as folders of files: which there are, and into and out of zips and links.

import { strFromU8, strToU8, zipSync } from "fflate";
import { unzip } from "#game";
import { copyOut } from "./game";
import * as files from "./storage/files";

export const MODS = "mods";
const BUILT_IN_PACKS = `${files.BUILT_IN}/packs`;
/** Longer links are cut off by many chat programs. */
const MAX_LINK_LENGTH = 8000;
/** A pack of one of these names would be taken for the folder. */
const RESERVED_NAMES = [
  MODS,
  files.BUILT_IN,
  files.UPLOADS,
  "saves",
  "replays",
  "history",
  "pack-folders",
];

export type PackContents = Map<string, Uint8Array>;

export interface Pack {
  /** What the game calls it. `null` for the base rules. */
  name: string | null;
  folder: string;
  isBuiltIn: boolean;
}

export const BASE: Pack = { name: null, folder: files.BUILT_IN, isBuiltIn: true };

export function ownPack(name: string): Pack {
  return { name, folder: `${MODS}/${name}`, isBuiltIn: false };
}

/** The player's packs, the base rules, and the built-in packs that none of the player's hides. */
export function allPacks(): Pack[] {
  const own = files.namesIn(MODS);
  const builtIn = files.namesIn(BUILT_IN_PACKS).filter((it) => !own.includes(it));
  return [
    ...own.map(ownPack),
    BASE,
    ...builtIn.map((name) => ({ name, folder: `${BUILT_IN_PACKS}/${name}`, isBuiltIn: true })),
  ];
}

/** The paths of a pack's files, from its folder. */
export function pathsOf({ folder, name }: Pack): string[] {
  return files.pathsIn(folder).filter((it) => name !== null || !/^(packs|starter)\//.test(it));
}

/** A name that can be a folder's on any system. A second download's ` (1)` is dropped. */
export function packName(wanted: string): string {
  const stem = wanted.replace(/\.zip$/i, "").replace(/ \(\d+\)$/, "");
  const name = stem.replace(/[\p{C}\\/:*?"<>|]/gu, "-").replace(/^[.#~\s]+|[.\s]+$/g, "");
  const short = [...name].slice(0, 60).join("") || "pack";
  return RESERVED_NAMES.includes(short) ? `${short}-pack` : short;
}

/** The game's own reader finds the pack in the zip, and applies its limits. */
export function readZip(name: string, zip: Uint8Array): PackContents {
  const path = `${files.UPLOADS}/${name}.zip`;
  files.write(path, zip);
  try {
    const contents = copyOut(unzip(path));
    if ([...contents.keys()].some((it) => it.toLowerCase() === "pack.ron")) return contents;
    throw new Error(`${name}.zip is not a pack, since it holds no pack.ron.`);
  } finally {
    files.remove(path);
  }
}

export function contentsOf({ folder }: Pack): PackContents {
  const read = (path: string) => files.read(`${folder}/${path}`) ?? new Uint8Array();
  return new Map(files.pathsIn(folder).map((it) => [it, read(it)]));
}

export function zipOf(pack: Pack): Uint8Array {
  return zipSync(Object.fromEntries(contentsOf(pack)), { level: 9 });
}

/** A pack as part of a link: its name, a dot, and its zip in URL-safe Base64. */
export function encodePack(pack: Pack): string {
  const data = btoa(strFromU8(zipOf(pack), true))
    .replaceAll("+", "-")
    .replaceAll("/", "_");
  if (data.length > MAX_LINK_LENGTH) {
    throw new Error(
      `This pack would take ${data.length} characters, and a link holds ${MAX_LINK_LENGTH}. Download it, and share the zip.`,
    );
  }
  return `${pack.name}.${data.replace(/=+$/, "")}`;
}

export function decodePack(text: string): [name: string, contents: PackContents] {
  const [, wanted = "", data = ""] = /^(.*)\.([\w-]+)$/s.exec(text) ?? [];
  if (data.length > MAX_LINK_LENGTH) {
    throw new Error(`its pack is longer than ${MAX_LINK_LENGTH} characters.`);
  }
  const name = packName(wanted);
  try {
    const zip = strToU8(atob(data.replaceAll("-", "+").replaceAll("_", "/")), true);
    return [name, readZip(name, zip)];
  } catch (cause) {
    throw new Error("its pack is damaged, or the link was cut short.", { cause });
  }
}
