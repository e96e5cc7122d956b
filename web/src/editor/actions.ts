// The editor's buttons, which make, share and discard packs.

import { strToU8 } from "fflate";
import readme from "../../../README.md?raw";
import { byId, download } from "../dom";
import { ask, reloadRules } from "../game";
import { addressOf } from "../link";
import { reporting } from "../notices";
import { allPacks, BASE, encodePack, ownPack, type Pack, packName, pathsOf, zipOf } from "../packs";
import * as files from "../storage/files";
import { pickFiles } from "../uploads";
import { saveEdits } from "./code";

const FIRST_PACK = "lucky";
const STARTER = `${files.BUILT_IN}/starter/pack.ron`;

/** Makes the README's five-line mod the player's first pack. */
export function writeFirstPack(): void {
  const text = /```ron\r?\n(.*?)```/s.exec(readme)?.[1] ?? "";
  files.writeOrHold(`${ownPack(FIRST_PACK).folder}/pack.ron`, strToU8(text));
}

export function connectActions(
  current: () => Pack,
  open: (pack?: string, file?: string) => void,
): void {
  const on = (id: string, work: (pack: Pack) => unknown) => {
    byId(id, HTMLButtonElement).onclick = reporting(() => {
      saveEdits();
      return work(current());
    });
  };
  on("open-zip", () => pickFiles(".zip"));
  on("download-zip", (pack) => download(`${pack.name ?? BASE.folder}.zip`, zipOf(pack)));

  on("new-pack", () => {
    const typed = prompt("Name the new pack:", "my-pack");
    if (!typed) return;
    const name = packName(typed);
    if (allPacks().some((it) => it.name === name))
      throw new Error(`There is a pack “${name}” already.`);
    const starter = new TextDecoder().decode(files.read(STARTER));
    files.writeOrHold(
      `${ownPack(name).folder}/pack.ron`,
      strToU8(starter.replace('"My pack"', () => JSON.stringify(name))),
    );
    open(name);
  });

  on("new-file", (pack) => {
    const typed = prompt("Name the new file:", "items.ron");
    if (!typed) return;
    const file = `${packName(typed.replace(/\.ron$/i, ""))}.ron`;
    if (!pathsOf(pack).includes(file))
      files.writeOrHold(`${pack.folder}/${file}`, strToU8("(\n    \n)\n"));
    open(pack.name ?? BASE.folder, file);
  });

  on("share", async (pack) => {
    const box = byId("link", HTMLInputElement);
    Object.assign(box, {
      value: addressOf({ place: "hall", pack: encodePack(pack) }),
      hidden: false,
    });
    box.focus();
    box.select();
    const verdict = byId("verdict", HTMLElement);
    try {
      await navigator.clipboard.writeText(box.value);
      verdict.textContent = "The link is copied. It holds the whole pack.";
    } catch {
      // Only a page from HTTPS or localhost has a clipboard.
      verdict.textContent = "Copy the link above. It holds the whole pack.";
    }
  });

  on("discard", (pack) => {
    const edited = files.editedIn(pack.folder);
    const own = pathsOf(pack)
      .map((it) => `${pack.folder}/${it}`)
      .filter((it) => edited.includes(it));
    const question = pack.isBuiltIn
      ? `Undo your edits to ${pack.name ?? "the base rules"}?`
      : `Delete the pack “${pack.name}”? A saved game that uses it will not open without it.`;
    if (own.length === 0 || !confirm(question)) return;
    own.forEach(files.remove);
    if (pack.name !== null && !pack.isBuiltIn) ask({ do: "switch", pack: pack.name, on: false });
    reloadRules();
    open(pack.isBuiltIn ? (pack.name ?? BASE.folder) : BASE.folder);
  });
}
