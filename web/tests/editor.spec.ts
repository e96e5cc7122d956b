import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import {
  button,
  download,
  expect,
  frames,
  log,
  notices,
  open,
  packSaying,
  press,
  reload,
  rows,
  stored,
  test,
  upload,
  verdict,
  write,
  zipOf,
} from "./harness";

test("a rule is edited, broken and mended beside the game, and outlasts a reload", async ({
  page,
}) => {
  const scripts: string[] = [];
  page.on("request", (it) => it.resourceType() === "script" && scripts.push(it.url()));
  await open(page, "#hall&seed=1");
  expect(scripts).toHaveLength(1);
  await page.locator("#show-editor").click();
  await expect(page.locator(".cm-content")).toContainText('(id: "lucky", label: "Lucky"');
  await expect(verdict(page)).toContainText("In force");
  expect(scripts).toHaveLength(2);

  await write(page, packSaying("It tastes of tea."));
  await expect(verdict(page)).toContainText("In force");
  await press(page, "q");
  await expect(log(page)).toContainText("It tastes of tea.");

  await write(page, packSaying("It tastes of cocoa.").replace("Say", "Sya"));
  await expect(verdict(page)).toContainText("1 fault");
  await expect(page.locator("#faults")).toContainText(/pack.ron:2.*Sya/s);
  await expect(page.locator(".cm-line").nth(1).locator(".cm-lintRange-error")).toHaveText("Sya");
  await reload(page);
  await expect(verdict(page)).toContainText("1 fault");

  await write(page, packSaying("It tastes of cocoa."));
  await expect(verdict(page)).toContainText("In force");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await press(page, "q");
  await expect(log(page)).toContainText("It tastes of cocoa.");
});

test("the built-in packs open, and the base rules can be broken and reverted", async ({ page }) => {
  await open(page, "#edit=garden");
  await expect(verdict(page)).toContainText("In force");
  await page.getByLabel("Pack", { exact: true }).selectOption("The base rules");
  await expect(page.getByLabel("File", { exact: true })).toHaveValue("rules/quaff.ron");
  await write(page, "(rules: [");
  await expect(page.locator("#faults")).toContainText("assets/rules/quaff.ron:1");
  await reload(page);
  await expect(page.locator("#faults")).toContainText("assets/rules/quaff.ron:1");
  page.on("dialog", (it) => void it.accept());
  await button(page, "Revert").click();
  await expect(verdict(page)).toContainText("In force");
  expect(Object.keys(await stored(page)).filter((it) => it.includes("assets"))).toEqual([]);
});

test("of two packs opened within one frame, the later is in force", async ({ page }) => {
  await open(page, "#edit=garden");
  await expect(verdict(page)).toContainText("In force");
  await page.getByLabel("Pack", { exact: true }).evaluate((list: HTMLSelectElement) => {
    for (const pack of ["frog-king", "garden"]) {
      list.value = pack;
      list.dispatchEvent(new Event("change"));
    }
  });
  await frames(page, 30);
  await expect(verdict(page)).toContainText("In force");
});

test("a new pack is tried, and leaves nothing behind when it is deleted", async ({ page }) => {
  await open(page, "#edit=garden");
  page.on("dialog", (it) => void it.accept("../mine"));
  await button(page, "New pack").click();
  await expect(page).toHaveURL(/edit=-mine$/);
  await expect(verdict(page)).toContainText("In force");
  await button(page, "Delete").click();
  await expect(page).toHaveURL(/edit=assets$/);
  await expect(verdict(page)).toContainText("In force");
  expect(Object.keys(await stored(page)).join()).not.toContain("mine");
});

test("a dropped zip is played, kept and downloaded whole, and a bad one is refused", async ({
  page,
}) => {
  await open(page, "");
  const text = `\uFEFF${packSaying("It tastes of plums.").replaceAll("\n", "\r\n")}`;
  const zip = zipOf({ "plums/pack.ron": text, "plums/CREDITS.txt": "By a friend" });
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "plums (1).zip"));
      return transfer;
    },
    [...zip],
  );
  await page.dispatchEvent("#game", "drop", { dataTransfer });
  await expect(verdict(page)).toContainText("In force");
  const { name, bytes } = await download(page, page.locator("#editor"));
  expect([name, strFromU8(unzipSync(bytes)["CREDITS.txt"]!)]).toEqual(["plums.zip", "By a friend"]);

  await upload(page, "photos.zip", zipOf({ "cat.png": "" }));
  await expect(notices(page)).toContainText("holds no pack.ron");
  await upload(page, "escape.zip", zipOf({ "pack.ron": "()", "../settings.ron": "()" }));
  await expect(notices(page)).toContainText("outside it");

  // The decoder panics on this file.
  const ogg = readFileSync("../tests/data/tone-bad-codebook.ogg");
  await upload(
    page,
    "noise.zip",
    zipOf({ "pack.ron": '(sounds: [Patch(id: "step", file: "a.ogg")])', "a.ogg": ogg }),
  );
  await expect(page.locator("#faults")).toContainText("a.ogg is damaged");
  await page.getByLabel("On", { exact: true }).uncheck();
  await expect(verdict(page)).toContainText("This pack is off");

  await open(page, "#hall");
  await press(page, "q");
  await expect(log(page)).toContainText("It tastes of plums.");
});

test("a pack from a link is announced, stays text, and touches no stored run", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await open(page, "#play&seed=5");
  await press(page, ".");
  await page.locator("#show-editor").click();
  await expect(page).toHaveURL(/#hall&edit=lucky$/);
  await write(page, packSaying(markup));
  await expect(verdict(page)).toContainText("In force");
  await button(page.locator("#editor"), "Link").click();
  const link = await page.locator("#link").inputValue();
  const runs = async () =>
    Object.entries(await stored(page))
      .filter(([key]) => !key.endsWith("settings.ron"))
      .sort();
  const before = await runs();

  await open(page, link);
  await expect(notices(page)).toContainText("This link brought a pack, “lucky”");
  await press(page, "q");
  await expect(log(page)).toContainText(markup);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
  await open(page, link.replace("#hall", "#play&seed=5"));
  await press(page, ". .");
  await expect(await rows(page, "Saves")).toContainText("Not kept");
  expect(await runs()).toEqual(before);

  await button(page, "Keep the pack").click();
  await expect(page).toHaveURL(/#hall&edit=lucky-2$/);
  await expect(verdict(page)).toContainText("In force");
  expect(await runs()).toEqual(expect.arrayContaining(before));
});
