// What the tests share. They read the game through the text that the page gives to screen readers.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { strToU8, zipSync } from "fflate";

export { expect };

/** Every test also fails on an uncaught error, or on a request to another host. */
export const test = base.extend({
  context: async ({ context, baseURL }, use) => {
    const mishaps: string[] = [];
    context.on("weberror", (it) => mishaps.push(it.error().message));
    context.on("request", (it) => {
      if (!it.url().startsWith(baseURL ?? "") && !it.url().startsWith("blob:"))
        mishaps.push(it.url());
    });
    await use(context);
    expect(mishaps).toEqual([]);
  },
});

export const log = (page: Page) => page.locator("#log");
export const dialog = (page: Page) => page.locator("#dialog");
export const verdict = (page: Page) => page.locator("#verdict");
export const notices = (page: Page) => page.locator("#notices");
export const button = (within: Page | Locator, name: string) =>
  within.getByRole("button", { name, exact: true });

export async function open(page: Page, link: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.locator("#cover")).toBeHidden();
}

export async function reload(page: Page): Promise<void> {
  await page.reload();
  await expect(page.locator("#cover")).toBeHidden();
}

export async function frames(page: Page, count: number): Promise<void> {
  await page.evaluate(async (count) => {
    for (let nth = 0; nth < count; nth++) await new Promise(requestAnimationFrame);
  }, count);
}

/** Presses keys in the game, such as `"Escape t"`. */
export async function press(page: Page, keys: string): Promise<void> {
  await page.locator("#game").focus();
  for (const key of keys.split(" ")) {
    await page.keyboard.press(key);
    await frames(page, 4);
  }
}

/** Replaces all the text in the editor. */
export async function write(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

/** A pack in which every quaff says `words`, and no fountain dries. */
export const packSaying = (words: string) =>
  `(features: [Patch(id: "fountain", on: {Quaff: [\n  Say("${words}"),\n]})])`;

export const zipOf = (files: Record<string, string | Uint8Array>) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(
        Object.entries(files).map(([path, it]) => [
          path,
          typeof it === "string" ? strToU8(it) : it,
        ]),
      ),
    ),
  );

export async function upload(page: Page, name: string, buffer: Buffer): Promise<void> {
  await page
    .locator("#picker")
    .setInputFiles({ name, buffer, mimeType: "application/octet-stream" });
}

/** Clicks a button that downloads a file. */
export async function download(page: Page, from: Locator) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    button(from, "Download").click(),
  ]);
  const path = await file.path();
  return { path, name: file.suggestedFilename(), bytes: readFileSync(path) };
}

/** The rows of one list in the Files panel, which this opens. */
export async function rows(page: Page, list: "Saves" | "Replays"): Promise<Locator> {
  if (await page.locator("#files").isHidden()) await page.locator("#show-files").click();
  return page.getByRole("list", { name: list }).getByRole("listitem");
}

export const stored = (page: Page): Promise<Record<string, string>> =>
  page.evaluate(() => ({ ...localStorage }));

/** Runs the desktop's command, which `SCRYWELL` names. */
export function desktop(...args: string[]): string {
  const program = process.env.SCRYWELL;
  if (!program) throw new Error("set SCRYWELL to the path of a desktop build");
  return execFileSync(program, args, { encoding: "utf8", stdio: "pipe" });
}
