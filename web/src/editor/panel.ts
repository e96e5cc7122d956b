// The editor's panel: which pack and file are open, and what the game made of them.

import { byId, element } from "../dom";
import { ask, reloadRules } from "../game";
import { updateAddress } from "../link";
import type { Fault } from "../messages";
import { allPacks, BASE, type Pack, pathsOf } from "../packs";
import { showPanel } from "../panels";
import { latest, onReport } from "../reports";
import * as files from "../storage/files";
import { connectActions, writeFirstPack } from "./actions";
import { goTo, hasUnsavedEdits, markFaults, openFile, saveEdits, wordsOf } from "./code";

/** What a link calls the base rules, as in `#hall&edit=assets`. */
const keyOf = (pack: Pack) => pack.name ?? BASE.folder;
const FIRST_FILES = ["pack.ron", "rules/quaff.ron"];

const panel = byId("editor", HTMLElement);
const packList = byId("pack", HTMLSelectElement);
const fileList = byId("file", HTMLSelectElement);
const isOn = byId("is-on", HTMLInputElement);
const verdict = byId("verdict", HTMLElement);

let pack: Pack | undefined;
/** The pack that is on only because it was opened here. It goes off when another is. */
let onTrial: string | null = null;

/** Opens the pack of this name, or else the last one, the one that is on, or the README's. */
export function openEditor(wanted?: string, file?: string): void {
  saveEdits();
  if (!wanted && allPacks().every((it) => it.isBuiltIn)) writeFirstPack();
  const [packs, on] = [allPacks(), latest.status?.packs ?? []];
  const keys = [wanted, pack && keyOf(pack), on.at(-1)];
  const next =
    keys.flatMap((key) => packs.filter((it) => keyOf(it) === key))[0] ?? packs[0] ?? BASE;
  if (next.name !== onTrial) {
    if (onTrial !== null) ask({ do: "switch", pack: onTrial, on: false });
    onTrial = next.name !== null && !on.includes(next.name) ? next.name : null;
  }
  file ??= next.folder === pack?.folder ? fileList.value : undefined;
  pack = next;
  ask({ do: "edit", pack: pack.name });
  showPanel("editor");
  updateAddress({ edit: keyOf(pack) });
  byId("link", HTMLElement).hidden = true;
  draw(file);
  showWaiting();
}

/** Opens a pack that has just come in, and switches it on for good. */
export function welcomePack(name: string): void {
  openEditor(name);
  switchForGood(true);
  // It may take the place of a pack that differs only in its pictures.
  reloadRules();
}

function switchForGood(on: boolean): void {
  onTrial = null;
  if (pack?.name) ask({ do: "switch", pack: pack.name, on });
}

function draw(wantedFile = fileList.value): void {
  if (!pack) return;
  const packs = allPacks();
  const option = (it: Pack) => new Option(it.name ?? "The base rules", keyOf(it));
  const group = (label: string, isBuiltIn: boolean) =>
    element("optgroup", { label }, ...packs.filter((it) => it.isBuiltIn === isBuiltIn).map(option));
  packList.replaceChildren(group("Yours", false), group("Built in", true));
  packList.value = keyOf(pack);

  const { folder, isBuiltIn } = pack;
  const paths = pathsOf(pack).filter((it) => /\.ron$/i.test(it));
  const edited = isBuiltIn ? files.editedIn(folder) : [];
  const label = (path: string) =>
    edited.includes(`${folder}/${path}`) ? `${path} (edited)` : path;
  fileList.replaceChildren(...paths.map((it) => new Option(label(it), it)));
  const file =
    [wantedFile, ...FIRST_FILES].find((it) => paths.includes(it)) ?? paths[0] ?? "pack.ron";
  fileList.value = file;
  openFile(`${folder}/${file}`, showWaiting);

  byId("switch", HTMLElement).hidden = byId("share", HTMLElement).hidden = pack.name === null;
  byId("discard", HTMLElement).textContent = isBuiltIn ? "Revert" : "Delete";
  isOn.checked = isInUse();
}

function isInUse(): boolean {
  return !pack?.name || (latest.status?.packs.includes(pack.name) ?? false);
}

function showWaiting(): void {
  Object.assign(verdict, { className: "", textContent: "Checking…" });
}

function showVerdict(): void {
  if (!latest.loaded || hasUnsavedEdits()) return;
  const { faults, warnings } = latest.loaded;
  const count = faults.length === 1 ? "1 fault" : `${faults.length} faults`;
  const [className, textContent] = faults.length
    ? ["bad", `${count}. The last good rules stay in force.`]
    : isInUse()
      ? ["good", "In force. Edit it, and the game follows."]
      : ["", "This pack is off."];
  Object.assign(verdict, { className, textContent });
  byId("faults", HTMLElement).replaceChildren(...[...faults, ...warnings].map(faultRow));
  markFaults(latest.loaded);
}

function faultRow(fault: Fault): HTMLElement {
  const place = fault.file === null ? "" : `${fault.file}:${fault.line}`;
  const show = () => {
    // The built-in packs lie inside the base rules' folder, and are listed after it.
    const holder = allPacks().findLast((it) => fault.file?.startsWith(`${it.folder}/`));
    if (!holder) return;
    pack = holder;
    draw(fault.file?.slice(holder.folder.length + 1));
    showVerdict();
    goTo(fault);
  };
  const words = [element("small", {}, place), wordsOf(fault)];
  return element("li", {}, element("button", { onclick: show }, ...words));
}

packList.onchange = () => openEditor(packList.value);
fileList.onchange = () => {
  draw();
  showVerdict();
};
isOn.onchange = () => switchForGood(isOn.checked);
onReport("loaded", showVerdict);
onReport("status", () => (isOn.checked = isInUse()));
// The lists show which files are edited, and the text follows another tab's edits.
files.events.addEventListener("change", () =>
  queueMicrotask(() => panel.hidden || hasUnsavedEdits() || draw()),
);
connectActions(() => pack ?? BASE, openEditor);
