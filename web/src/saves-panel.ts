// The list of saves and replays, to download, upload, open and delete.

import { saveNow, verify } from "#game";
import { byId, download, element } from "./dom";
import { ask } from "./game";
import { button, notify } from "./notices";
import { showPanel } from "./panels";
import * as claims from "./storage/claims";
import * as files from "./storage/files";
import { pickFiles } from "./uploads";

const panel = byId("files", HTMLElement);
const lists = byId("file-lists", HTMLElement);

byId("upload", HTMLButtonElement).onclick = () => pickFiles(".ron,.zip");
// The game may be in the middle of a frame.
files.events.addEventListener("change", () => queueMicrotask(() => panel.hidden || draw()));

export function openSaves(): void {
  showPanel("files");
  catchUp();
  draw();
}

/** Saves the last few moves. A failure has its own notice, and leaves the save in memory. */
export function catchUp(): void {
  try {
    saveNow();
  } catch (error) {
    console.warn(error);
  }
}

function draw(): void {
  lists.replaceChildren(...list("Saves", "saves"), ...list("Replays", "replays"));
}

function list(title: string, folder: string): HTMLElement[] {
  const written = (name: string) => files.stamp(`${folder}/${name}`)?.[1] ?? 0;
  const names = files.namesIn(folder).sort((a, b) => written(b) - written(a));
  const rows = names.map((name) => row(folder, name, new Date(written(name))));
  const none = element("p", {}, "None yet. Every Descent leaves one.");
  return [
    element("h2", {}, title),
    rows.length ? element("ul", { ariaLabel: title }, ...rows) : none,
  ];
}

function row(folder: string, name: string, written: Date): HTMLElement {
  const [path, isASave] = [`${folder}/${name}`, folder === "saves"];
  const when = written.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const open = () => {
    ask({ do: isASave ? "continue" : "watch", path });
    showPanel(null);
  };
  const fetch = () => {
    catchUp();
    download(`${isASave ? "save" : "replay"}-${name}`, files.read(path) ?? new Uint8Array());
  };
  const check = () => notify("failure", verify(path, files.isEdited(files.BUILT_IN)));
  const discard = () => {
    if (claims.isTaken(`saves/${name}`))
      throw new Error(`${name} is being played. Leave that game first.`);
    if (confirm(`Delete ${path}? It cannot be brought back.`)) files.remove(path);
  };
  return element(
    "li",
    {},
    element(
      "p",
      {},
      name,
      element("small", {}, files.isUnkept(path) ? "Not kept: download it" : when),
    ),
    button(isASave ? "Continue" : "Watch", open),
    ...(isASave ? [] : [button("Verify", check)]),
    button("Download", fetch),
    button("Delete", discard),
  );
}
