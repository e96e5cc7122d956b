// Which tab is playing which save. Tabs tell each other, so a tab that has crashed holds nothing.
//
// A frozen tab cannot answer, and may lose its claim. `isUntouched` then keeps it from overwriting the other's run.

import { notify } from "../notices";
import * as files from "./files";

/** How long the other tabs have to answer. The game is loading meanwhile. */
const ANSWER_MILLISECONDS = 300;

interface Announcement {
  tab: number;
  saves: string[];
  wantsAnswers: boolean;
}

const tab = Math.random();
const channel = new BroadcastChannel("scrywell");
const own = new Set<string>();
const others = new Map<number, string[]>();
let isSharing = false;

function announce(saves: string[], wantsAnswers = false): void {
  if (isSharing) channel.postMessage({ tab, saves, wantsAnswers } satisfies Announcement);
}

/** Asks the other tabs what they are playing. A tab whose saves are its own never calls this. */
export function joinOtherTabs(): Promise<void> {
  isSharing = true;
  channel.onmessage = ({ data }: MessageEvent<Announcement>) => {
    others.set(data.tab, data.saves);
    if (data.wantsAnswers) announce([...own]);
  };
  const callTheRoll = () => {
    others.clear();
    announce([...own], true);
  };
  addEventListener("pagehide", () => announce([]));
  addEventListener("pageshow", callTheRoll);
  addEventListener("focus", callTheRoll);
  callTheRoll();
  return new Promise((done) => setTimeout(done, ANSWER_MILLISECONDS));
}

export function isTaken(save: string): boolean {
  return own.has(save) || [...others.values()].some((it) => it.includes(save));
}

export function take(save: string): boolean {
  if (isTaken(save)) return false;
  own.add(save);
  files.look(save);
  announce([...own]);
  return true;
}

export function release(save: string): void {
  own.delete(save);
  announce([...own]);
}

export function isUntouched(save: string): boolean {
  if (files.isAsLastSeen(save)) return true;
  notify(
    "tabs",
    "This run was changed in another tab. This tab's game goes on as a separate save.",
  );
  return false;
}
