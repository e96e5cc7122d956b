import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { dialog, expect, frames, log, open, press, test } from "./harness";

test("the whole site is at most 6 MB gzipped", () => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((it) =>
    it.isFile(),
  );
  const sizes = files.map((it) => gzipSync(readFileSync(`${it.parentPath}/${it.name}`)).length);
  const total = sizes.reduce((sum, it) => sum + it);
  console.log(`The site is ${total} bytes gzipped.`);
  expect(total).toBeLessThanOrEqual(6_000_000);
});

test("the title art and a progress bar show before the game has come, and a failed download says so", async ({
  page,
}) => {
  let fail = () => {};
  await page.route("**/*.xz", (route) => void (fail = () => void route.fulfill({ status: 404 })));
  const asked = page.waitForRequest("**/*.xz");
  await page.goto("");
  await asked;
  await expect(page.getByRole("img", { name: "Scrywell" })).toHaveJSProperty("naturalWidth", 560);
  await expect(page.getByRole("progressbar")).toBeVisible();
  fail();
  await expect(page.locator("#cover")).toContainText(
    "could not be loaded: the server answered 404",
  );
});

test("a browser with no WebGL2 is told so", async ({ page }) => {
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto("");
  await expect(page.locator("#cover")).toContainText("needs WebGL2");
});

for (const [link, cause] of [
  ["#hal", "`hal` is not a place"],
  ["#play&seed=-1", "the seed `-1` is not a whole number"],
  ["#gallery=quaff/snake", "quaff/snakes"],
  ["#pack=lucky.AAAA", "its pack is damaged"],
] as const) {
  test(`the bad link ${link} opens the title and says why`, async ({ page }) => {
    await open(page, link);
    await expect(dialog(page)).toContainText(cause);
    await press(page, "Escape h");
    await expect(page).toHaveURL(/#hall$/);
  });
}

test("a link to a scene plays it", async ({ page }) => {
  await open(page, "#gallery=quaff/snakes");
  await expect(log(page)).toContainText("moccasin");
  await expect(page).toHaveURL(/#gallery=quaff\/snakes$/);
});

test("sound begins at the first gesture, and the browser keeps its own keys", async ({ page }) => {
  await page.addInitScript(() => {
    const heard = Object.assign(window, { loudest: 0, prevented: [] as string[] });
    AudioBuffer.prototype.copyToChannel = (samples) => {
      heard.loudest = samples.reduce((most, it) => Math.max(most, it), heard.loudest);
    };
    addEventListener(
      "keydown",
      (it) => setTimeout(() => it.defaultPrevented && heard.prevented.push(it.key)),
      true,
    );
  });
  const seen = () =>
    page.evaluate(() => {
      const { loudest, prevented } = window as unknown as { loudest: number; prevented: string[] };
      return { loudest, prevented };
    });
  await open(page, "#hall&seed=1");
  await frames(page, 10);
  expect((await seen()).loudest).toBe(0);
  await press(page, "F5 F11 F12 Control+l Control+= Alt+d ArrowLeft Tab");
  await expect.poll(async () => (await seen()).loudest).toBeGreaterThan(0.001);
  expect((await seen()).prevented).toEqual(["ArrowLeft", "Tab"]);
  await page.keyboard.press("Shift+Tab");
  await expect(page.locator("#game")).not.toBeFocused();
});
