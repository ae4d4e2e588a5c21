// Runs a test in Chromium and in Firefox. CHROMIUM and FIREFOX name them if they are not on the PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { chromium, firefox } from "playwright-core";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, deviceScaleFactor: 2 };
export const HOSTILE = "</script><script>window.hacked=1</script><img src=x onerror=window.hacked=1><!--";

const find = (command) => execFileSync("sh", ["-c", command]).toString().trim();
// Playwright is held at 1.63, since later ones send a command that Firefox ESR lacks.
export const browsers = {
  chromium: await chromium.launch({
    executablePath: process.env.CHROMIUM ?? find("command -v chromium"),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  }),
  firefox: await firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? find("command -v firefox-esr || command -v firefox"),
  }),
};
after(() => Promise.all(Object.values(browsers).map((browser) => browser.close())));

/** A new window. The test fails if its page throws or logs anything. */
export async function newPage(t, name, device = DESKTOP) {
  const context = await browsers[name].newContext(device);
  const [page, mishaps] = [await context.newPage(), []];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => mishaps.push(error.message));
  page.on("console", (message) => mishaps.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(mishaps, []);
  });
  return page;
}

/** `body` gets the test, with the browser's name as its `browser`. */
export function inBoth(title, body) {
  for (const browser of Object.keys(browsers)) test(`${title} (${browser})`, (t) => body(Object.assign(t, { browser })));
}

export const point = (page, vertex) => page.locator(`#board [data-vertex="${vertex}"]`);
export const stoneAt = async (page, vertex) => (await point(page, vertex).getAttribute("class")).slice("point ".length);
export const comment = (page, text) => page.locator("#comment", { hasText: text }).waitFor();
export const photograph = (t, page, name) => page.screenshot({ path: `screenshots/${name}-${t.browser}.png` });
export const fitsItsWidth = (page) => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);
