// What the page and the game say to each other. `src/cli/browser` has the same types in Rust.

export type Place = "title" | "hall" | "play" | "gallery";

export interface Launch {
  place: Place;
  scene: string | null;
  complaint: string | null;
  packs: string[];
  isBaseEdited: boolean;
  isTouchScreen: boolean;
}

export type Request =
  | { do: "edit"; pack: string | null }
  | { do: "reload"; isBaseEdited: boolean }
  | { do: "switch"; pack: string; on: boolean }
  | { do: "continue" | "watch" | "import"; path: string }
  | { do: "type"; text: string }
  | { do: "choose" };

export interface Fault {
  message: string;
  help: string | null;
  file: string | null;
  line: number | null;
  /** Counted in code points, from 1. */
  column: number | null;
}

export interface Reports {
  status: {
    place: Place;
    scene: string | null;
    packs: string[];
    typed: string | null;
    dialog: string | null;
  };
  loaded: { faults: Fault[]; warnings: Fault[] };
  log: { text: string };
  stopped: object;
}
