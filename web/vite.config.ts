import { readFileSync, statSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

/** The site holds the fonts and the game, so it carries their licences. */
const licences: Plugin = {
  name: "licences",
  generateBundle() {
    for (const name of ["LICENSE-APACHE", "LICENSE-FONTS", "LICENSE-MIT"]) {
      this.emitFile({ type: "asset", fileName: `${name}.txt`, source: readFileSync(`../${name}`) });
    }
  },
};

export default defineConfig({
  // Every address is relative, so the site works from any folder of a server.
  base: "./",
  define: { GAME_BYTES: statSync("generated/scrywell.wasm.xz").size },
  build: { license: { fileName: "LICENSE-PAGE.txt" }, modulePreload: { polyfill: false } },
  plugins: [licences],
});
