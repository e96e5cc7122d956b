// A pack that came in a link. The page plays it with files of its own, apart from all that is stored.

import { byId } from "./dom";
import { follow } from "./link";
import { button, notify } from "./notices";
import { contentsOf, decodePack, MODS, ownPack } from "./packs";
import * as files from "./storage/files";
import * as local from "./storage/local";

/** Unpacks the link's pack and announces it. Gives its name. */
export function receivePack(encoded: string): string {
  const [name, contents] = decodePack(encoded);
  files.becomeGuest();
  files.replaceFolder(ownPack(name).folder, contents);
  const announce = () =>
    notify(
      "guest",
      `This link brought a pack, “${name}”, which changes the rules. Your saved games are set aside, and nothing that you play here is kept.`,
      button("Keep the pack", () => keep(name)),
      button("Leave", () => follow({ place: "title" })),
    );
  Object.assign(byId("show-guest", HTMLButtonElement), { hidden: false, onclick: announce });
  announce();
  return name;
}

/** Stores it under a name that no other pack has, so that it takes the place of none in a saved game. */
function keep(name: string): void {
  const isUsed = (other: string) =>
    local.paths().some((it) => it.startsWith(`${MODS}/${other}/`)) ||
    files.namesIn(`${files.BUILT_IN}/packs`).includes(other);
  let free = name;
  for (let nth = 2; isUsed(free); nth++) free = `${name}-${nth}`;
  const contents = [...contentsOf(ownPack(name))];
  local.change(
    new Map(contents.map(([path, it]) => [`${MODS}/${free}/${path}`, files.entryOf(it)])),
  );
  follow({ place: "hall", edit: free });
}
