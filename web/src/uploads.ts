// Files that are dropped on the page or picked: a zip is a pack, and any other a save or a replay.

import { byId } from "./dom";
import { ask } from "./game";
import { notify, reporting } from "./notices";
import { ownPack, packName, readZip } from "./packs";
import * as files from "./storage/files";

const MAX_MEBIBYTES = 64;
const picker = byId("picker", HTMLInputElement);

export function pickFiles(accept: string): void {
  Object.assign(picker, { accept, value: "" }).click();
}

/** `showPack` is given the name of each pack that comes in, once it is stored. */
export function connectUploads(showPack: (name: string) => Promise<void>): void {
  const takeAll = (list?: FileList | null) => {
    for (const file of list ?? []) reporting(() => take(file, showPack))();
  };
  picker.onchange = () => takeAll(picker.files);
  const onFiles = (then?: (event: DragEvent) => void) => (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Otherwise the browser would open the file, or the editor would paste it.
    event.preventDefault();
    event.stopPropagation();
    then?.(event);
  };
  addEventListener("dragover", onFiles(), { capture: true });
  addEventListener(
    "drop",
    onFiles((it) => takeAll(it.dataTransfer?.files)),
    { capture: true },
  );
}

async function take(file: File, showPack: (name: string) => Promise<void>): Promise<void> {
  if (!/\.(zip|ron)$/i.test(file.name) || /^pack\.ron$/i.test(file.name)) {
    throw new Error(
      `${file.name} cannot be opened. Give a save, a replay, or a pack's folder as a zip.`,
    );
  }
  if (file.size > MAX_MEBIBYTES * 2 ** 20) {
    throw new Error(`${file.name} is more than ${MAX_MEBIBYTES} MiB.`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (/\.ron$/i.test(file.name)) {
    const path = `${files.UPLOADS}/${file.name}`;
    files.write(path, bytes);
    return ask({ do: "import", path });
  }
  const name = packName(file.name);
  const [contents, { folder }] = [readZip(name, bytes), ownPack(name)];
  if (files.isEdited(folder) && !confirm(`Replace your pack “${name}” with this one?`)) return;
  try {
    files.replaceFolder(folder, contents);
  } catch {
    notify(
      "failure",
      `This browser has no room to keep “${name}”, so it lasts only for this visit.`,
    );
  }
  await showPack(name);
}
