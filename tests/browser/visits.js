// Opening the site in a test, and working its controls.
import { DESKTOP, newPage } from "./browsers.js";
import { STONES } from "./reports.js";
import { serve } from "./site.js";

export const THREE = `(;${STONES}PL[B])`;
export const idle = (page) => page.locator("body[aria-busy=false]").waitFor();
export const choose = (page, id, name, content) => page.setInputFiles(id, { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

/** `sgf` goes into the address as the first release put it there. `prepare` runs in the page before its own script. */
export async function visit(t, { sgf, hash = sgf && encodeURIComponent(sgf), device = DESKTOP, prepare, edits } = {}) {
  const site = await serve(edits);
  t.after(site.close);
  const page = await newPage(t, t.browser, device);
  if (prepare) await page.addInitScript(...prepare);
  await page.goto(site.url + (hash ? `#${hash}` : ""));
  await idle(page);
  return Object.assign(page, { site });
}

/** The bytes of what a button downloads. */
export async function saved(page, id) {
  await page.evaluate(() => {
    window.blob = null;
    URL.createObjectURL = (blob) => ((window.blob = blob), "");
    HTMLAnchorElement.prototype.click = () => {};
  });
  await page.click(id);
  while (!(await page.evaluate(() => Boolean(window.blob)))) await page.waitForTimeout(50);
  return Buffer.from(await page.evaluate(async () => [...new Uint8Array(await window.blob.arrayBuffer())]));
}
