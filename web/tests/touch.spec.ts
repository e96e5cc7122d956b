import type { Page } from "@playwright/test";
import { dialog, expect, frames, log, open, test } from "./harness";

test.use({
  viewport: { width: 844, height: 390 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
});

const canvasSize = (page: Page) =>
  page.locator("#game").evaluate((it: HTMLCanvasElement) => [it.width / it.clientWidth, it.height]);

async function tap(page: Page, x: number, y: number): Promise<void> {
  await page.touchscreen.tap(x, y);
  await frames(page, 6);
}

test("a phone held sideways taps from the title through a quaff, and types in a box", async ({
  page,
}) => {
  await open(page, "");
  expect(await canvasSize(page)).toEqual([2, 780]);
  // Enter the Hall, and then Quaff.
  await tap(page, 150, 205);
  await expect(log(page)).toContainText("Welcome to the Hall");
  await open(page, "#hall&seed=1");
  await tap(page, 88, 362);
  await expect(log(page)).toContainText("This tepid water is tasteless.");

  // Set up, and Give an item.
  await open(page, "#hall&seed=1");
  await tap(page, 520, 362);
  await tap(page, 120, 110);
  await expect(dialog(page)).toContainText("Give which item?");
  await page.getByPlaceholder("Tap here to type").fill("blessed towel");
  await page.keyboard.press("Enter");
  await expect(log(page)).toContainText("blessed towel");
});

test("the canvas follows a tablet as it is turned", async ({ page }) => {
  await open(page, "#hall");
  await page.setViewportSize({ width: 1024, height: 768 });
  await expect.poll(() => canvasSize(page)).toEqual([2, 1536]);
});
