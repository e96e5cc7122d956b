import { readdirSync, readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import {
  button,
  desktop,
  dialog,
  download,
  expect,
  log,
  notices,
  open,
  press,
  reload,
  rows,
  stored,
  test,
  upload,
} from "./harness";

/** What the desktop says of the newest replay. */
async function replayOnTheDesktop(page: Page): Promise<string> {
  const { path } = await download(page, (await rows(page, "Replays")).first());
  return desktop("replay", path, "--verify");
}

test("a run and the settings outlast a reload and a closed tab, and the desktop verifies its replay", async ({
  page,
  context,
}) => {
  await open(page, "#play&seed=5");
  await press(page, "Shift+M . . .");
  await reload(page);
  await expect(log(page)).toContainText("You take up the descent");
  await press(page, ". .");
  await page.close({ runBeforeUnload: true });

  const again = await context.newPage();
  await open(again, "#play");
  await press(again, "Shift+M");
  await expect(log(again)).toContainText("Sound is on");
  expect(await replayOnTheDesktop(again)).toMatch(/^Seed 5, 5 actions.*ends in the recorded state/);
  await expect(await rows(again, "Saves")).toHaveCount(1);
});

test("the desktop's files open here, and come back byte for byte", async ({ page }, {
  outputDir,
}) => {
  desktop("bot", "--games", "1", "--seed", "4", "--replays", outputDir);
  const replay = readFileSync(`${outputDir}/${readdirSync(outputDir)[0]}`);
  await open(page, "");
  await upload(page, "whole game.ron", replay);
  const row = (await rows(page, "Replays")).first();
  await button(row, "Verify").click();
  await expect(notices(page)).toContainText(/Seed 4, \d{3,} actions.*ends in the recorded state/);
  expect((await download(page, row)).bytes.equals(replay)).toBe(true);

  await upload(page, "first release.ron", readFileSync("../tests/data/save-1.ron"));
  await expect(page).toHaveURL(/#play$/);
  await upload(page, "notes.txt", Buffer.from("hello"));
  await expect(notices(page)).toContainText("notes.txt cannot be opened");
});

test("two tabs cannot overwrite each other's run", async ({ page, context }) => {
  await open(page, "#play&seed=5");
  await press(page, ".");
  await expect(await rows(page, "Saves")).toHaveCount(1);
  const second = await context.newPage();
  await open(second, "#play");
  await expect(dialog(second)).toContainText("descent-5-1.ron");

  // A tab that the browser has frozen cannot say what it holds.
  await page.evaluate(() => (BroadcastChannel.prototype.postMessage = () => {}));
  await open(second, "#play");
  await press(second, ". . .");
  expect(await replayOnTheDesktop(second)).toContain("4 actions");
  const theirs = (await stored(second))["scrywell/saves/descent-5-1.ron"];
  await second.goto("about:blank");
  await press(page, ".");
  await expect(notices(page)).toContainText("separate save");
  await expect(await rows(page, "Saves")).toHaveCount(2);
  expect((await stored(page))["scrywell/saves/descent-5-1.ron"]).toBe(theirs);
});

test("full storage is reported, loses nothing, and catches up once there is room", async ({
  page,
}) => {
  await open(page, "#play&seed=5");
  await press(page, ".");
  await expect(await rows(page, "Saves")).toHaveCount(1);
  await page.evaluate(() => {
    let filler = "";
    for (let more = 1 << 23; more > 0; more >>= 1) {
      try {
        localStorage.setItem("scrywell/replays/filler.ron", filler + "x".repeat(more));
        filler += "x".repeat(more);
      } catch {
        // Less may fit.
      }
    }
  });
  // The same game may be saved again, which changes only the time in the header.
  const save = async () =>
    (await stored(page))["scrywell/saves/descent-5-1.ron"]?.replace(/^1:\d+:\d+:/, "");
  const before = await save();
  await press(page, "Space Space .");
  await expect(notices(page)).toContainText("storage is full");
  await expect(await rows(page, "Saves")).toContainText("Not kept");
  expect(await save()).toBe(before);

  page.on("dialog", (it) => void it.accept());
  await button((await rows(page, "Replays")).filter({ hasText: "filler" }), "Delete").click();
  await expect(notices(page)).toBeEmpty();
  expect(await save()).not.toBe(before);
});

test("with storage refused, the game says so, plays, and lets a run be downloaded", async ({
  page,
}) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  await open(page, "#play&seed=5");
  await expect(notices(page)).toContainText("refuses the page any storage");
  await press(page, ". .");
  expect(await replayOnTheDesktop(page)).toContain("2 actions");
});
