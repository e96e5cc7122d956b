// The page's address, such as `#gallery=quaff/snakes` or `#hall&seed=7`.

import type { Place } from "./messages";

const PLACES = ["hall", "play", "gallery"] as const;
const KEYS: string[] = [...PLACES, "seed", "edit", "pack"];
const MAX_SEED = 2n ** 64n - 1n;

export interface Link {
  place: Place;
  scene?: string;
  seed?: bigint;
  /** The pack that the editor has open. Empty for whichever it opens first. */
  edit?: string;
  /** A whole pack, as `encodePack` writes it. */
  pack?: string;
}

const quoted = (text: string) => `\`${text.length > 40 ? `${text.slice(0, 40)}…` : text}\``;

/** Throws, with the cause, if the link makes no sense. */
export function readLink(hash: string): Link {
  const parts = new URLSearchParams(hash.replace(/^#/, ""));
  for (const key of parts.keys()) {
    if (!KEYS.includes(key)) {
      throw new Error(`${quoted(key)} is not a place. Try #hall, #play or #gallery.`);
    }
    if (parts.getAll(key).length > 1) throw new Error(`it gives ${quoted(key)} twice.`);
  }
  const [named, other] = PLACES.filter((it) => parts.has(it));
  if (other) throw new Error(`it names two places, ${named} and ${other}.`);
  if (named && named !== "gallery" && parts.get(named)) {
    throw new Error(`#${named} takes no value. A seed is given as #${named}&seed=7.`);
  }
  const [seed, edit, pack] = ["seed", "edit", "pack"].map((it) => parts.get(it) ?? undefined);
  if (seed !== undefined && !(/^\d{1,20}$/.test(seed) && BigInt(seed) <= MAX_SEED)) {
    throw new Error(`the seed ${quoted(seed)} is not a whole number from 0 to ${MAX_SEED}.`);
  }
  const place = named ?? ((edit ?? pack) === undefined ? "title" : "hall");
  if (seed !== undefined && place === "title") {
    throw new Error(`a seed needs a place, as in #play&seed=${seed}.`);
  }
  const scene = parts.get("gallery") || undefined;
  return { place, scene, seed: seed === undefined ? undefined : BigInt(seed), edit, pack };
}

export function addressOf({ place, scene, seed, edit, pack }: Link): string {
  const part = (key: string, value?: string) =>
    value === undefined ? [] : [value ? `${key}=${encodeURIComponent(value)}` : key];
  const parts = [
    place === "title" ? [] : part(place, scene ?? ""),
    part("seed", seed?.toString()),
    part("edit", edit),
    part("pack", pack),
  ];
  const url = new URL(location.href);
  url.hash = parts.flat().join("&").replaceAll("%2F", "/");
  return url.href;
}

let current: Link = { place: "title" };

/** Keeps the address in step with the page, so that a reload comes back to the same place. */
export function updateAddress(change: Partial<Link>): void {
  current = { ...current, ...change };
  const address = addressOf(current);
  if (address !== location.href) history.replaceState(null, "", address);
}

/** Loads the page afresh, at this link. */
export function follow(link: Link): void {
  history.replaceState(null, "", addressOf(link));
  location.reload();
}
