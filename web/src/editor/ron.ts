// Colours for RON.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const language = StreamLanguage.define(
  simpleMode({
    start: [
      { regex: /\/\/.*/, token: "comment" },
      { regex: /\/\*/, token: "comment", push: "comment" },
      { regex: /r(#*)".*?"\1|"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])'/, token: "string" },
      { regex: /-?\d[\d_.]*|(?:true|false)\b/, token: "number" },
      { regex: /[A-Z]\w*/, token: "typeName" },
      { regex: /\w+/, token: "propertyName" },
    ],
    comment: [
      { regex: /\*\//, token: "comment", pop: true },
      { regex: /./, token: "comment" },
    ],
    languageData: { commentTokens: { line: "//" } },
  }),
);

const colors = HighlightStyle.define([
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.number, color: "var(--gold)" },
  { tag: tags.typeName, color: "var(--accent)" },
]);

export const ron: Extension = [language, syntaxHighlighting(colors)];
