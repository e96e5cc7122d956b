import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const chromium = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  // With no GPU, drawing takes every core, and a frame can take a second.
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  use: {
    baseURL: "http://127.0.0.1:8917/some/folder/",
    viewport: { width: 1016, height: 540 },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: chromium,
      args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    },
  },
  // A plain file server, with the site in a folder of it.
  webServer: {
    command: `root=$(mktemp -d) && mkdir "$root/some" && ln -s "$PWD/dist" "$root/some/folder" &&
      exec python3 -m http.server 8917 --bind 127.0.0.1 --directory "$root" 2>/dev/null`,
    port: 8917,
  },
});
