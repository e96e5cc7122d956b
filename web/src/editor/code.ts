// The text of one file, in CodeMirror, with its faults marked.

import { indentUnit } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { basicSetup } from "codemirror";
import { strToU8 } from "fflate";
import { textOf } from "#game";
import { byId } from "../dom";
import { reloadRules } from "../game";
import type { Fault, Reports } from "../messages";
import * as files from "../storage/files";
import { ron } from "./ron";

/** A pause in typing this long saves the file. */
const PAUSE_MILLISECONDS = 150;

const view = new EditorView({ parent: byId("code", HTMLElement) });
/** The open file, and when the version that is shown was written. */
let open: { path: string; written: number | undefined } | undefined;
let unsaved: number | undefined;

const writtenAt = (path: string) => files.stamp(path)?.[1];

export function openFile(path: string, onEdit: () => void): void {
  saveEdits();
  if (open?.path === path && open.written === writtenAt(path)) return;
  open = { path, written: writtenAt(path) };
  const listener = EditorView.updateListener.of(({ docChanged }) => {
    if (!docChanged) return;
    clearTimeout(unsaved);
    unsaved = window.setTimeout(saveEdits, PAUSE_MILLISECONDS);
    onEdit();
  });
  const extensions = [
    [basicSetup, ron, lintGutter(), indentUnit.of("    "), listener],
    [EditorView.lineWrapping, EditorView.darkTheme.of(true)],
    EditorView.contentAttributes.of({ "aria-label": path }),
  ];
  const doc = textOf(files.read(path) ?? new Uint8Array());
  view.setState(EditorState.create({ doc, extensions }));
}

export function hasUnsavedEdits(): boolean {
  return unsaved !== undefined;
}

export function saveEdits(): void {
  if (unsaved === undefined || !open) return;
  clearTimeout(unsaved);
  unsaved = undefined;
  files.writeOrHold(open.path, strToU8(view.state.doc.toString()));
  open.written = writtenAt(open.path);
  reloadRules();
}

addEventListener("pagehide", saveEdits);
document.addEventListener("visibilitychange", saveEdits);

/** From the fault's place to the end of the word or the quoted text there. */
function rangeOf(doc: Text, fault: Fault): { from: number; to: number } {
  const line = doc.line(Math.min(fault.line ?? 1, doc.lines));
  const before = [...line.text].slice(0, (fault.column ?? 1) - 1).join("");
  const word = /^("[^"]*"|\w+|.?)/u.exec(line.text.slice(before.length))?.[0] ?? "";
  return { from: line.from + before.length, to: line.from + before.length + word.length };
}

export function markFaults({ faults, warnings }: Reports["loaded"]): void {
  const marks = (all: Fault[], severity: Diagnostic["severity"]) =>
    all
      .filter((it) => it.file === open?.path)
      .map((it) => ({ ...rangeOf(view.state.doc, it), severity, message: wordsOf(it) }));
  view.dispatch(
    setDiagnostics(view.state, [...marks(faults, "error"), ...marks(warnings, "warning")]),
  );
}

export function wordsOf({ message, help }: Fault): string {
  return help ? `${message}\nhelp: ${help}` : message;
}

export function goTo(fault: Fault): void {
  const { from, to } = rangeOf(view.state.doc, fault);
  const effects = EditorView.scrollIntoView(from, { y: "center" });
  view.dispatch({ selection: { anchor: from, head: to }, effects });
  view.focus();
}
