// Runs a test in Chromium and in Firefox. CHROMIUM and FIREFOX name them if they are not on the PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { chromium, firefox } from "playwright-core";
import { addPress } from "./playing.js";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, deviceScaleFactor: 2 };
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
  // Replies come without a pause for those who ask for less motion. Firefox's driver cannot ask.
  await context.addInitScript(() => (window.matchMedia = () => ({ matches: true })));
  await context.addInitScript(addPress);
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

/** For what no browser does in its own way. */
export function inChromium(title, body) {
  test(`${title} (chromium)`, (t) => body(Object.assign(t, { browser: "chromium" })));
}

export const point = (page, vertex) => page.locator(`#board [data-vertex="${vertex}"]`);
export const stoneAt = async (page, vertex) => (await point(page, vertex).getAttribute("class")).slice("point ".length);
export const has = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
export const verdict = (page, text) => has(page, "#verdict", text);
/** Firefox's driver has no taps, only clicks in a window that takes touch. */
export const tap = (t, target) => (t.browser === "chromium" ? target.tap() : target.click());
export const photograph = (t, page, name) => page.screenshot({ path: `screenshots/${name}-${t.browser}.png` });

/** Fails unless all of these are on the screen at once, and the page is no wider than it. */
export async function assertInView(page, ...selectors) {
  const outside = await page.evaluate((selectors) => {
    const isInView = ({ top, bottom, height }) => height > 0 && top >= 0 && bottom <= innerHeight;
    const wide = document.documentElement.scrollWidth > innerWidth ? ["the width"] : [];
    return [...wide, ...selectors.filter((it) => !isInView(document.querySelector(it).getBoundingClientRect()))];
  }, selectors);
  assert.deepEqual(outside, []);
}
