// Writes the HTML reports and opens them. TSUMEGO names the binary.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { newPage } from "./browsers.js";

export const STONES = "SZ[19]AB[ac:ec][eb][ea]AW[ab:db][da]";
export const BUDGET = ["--nodes", "300000"];

const folder = mkdtempSync(join(tmpdir(), "tsumego-"));
mkdirSync(join(folder, "private"));
after(() => rmSync(folder, { recursive: true }));

export function run(command) {
  const result = spawnSync(process.env.TSUMEGO, command, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 26 });
  assert.ok(result.status === 0 || result.status === 1, String(result.error ?? result.stderr));
  return result.stdout;
}

const written = new Map();

/** Without `sgf`, the report is on the starter problems. The test fails if the page fetches anything. */
export async function open(t, command, sgf, device) {
  const key = JSON.stringify([command, sgf]);
  if (!written.has(key)) {
    writeFileSync(join(folder, "private/problems.sgf"), sgf ?? "");
    written.set(key, join(folder, `report-${written.size}.html`));
    run([...command, ...(sgf ? ["private/problems.sgf"] : []), "--output", written.get(key)]);
  }
  const [page, fetched] = [await newPage(t, t.browser, device), []];
  page.on("request", (request) => request.isNavigationRequest() || fetched.push(request.url()));
  t.after(() => assert.deepEqual(fetched, []));
  await page.goto(pathToFileURL(written.get(key)).href);
  await page.waitForSelector("svg");
  return page;
}
