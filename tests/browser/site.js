// Serves the built site, which SITE names, under a path of its own.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".svg": "image/svg+xml", ".png": "image/png" };
const PATH = "/some/where/";

/** Gives the site's address, and a way to go off the air. Each of its `edits` changes the text of the file that it is named for. */
export async function serve(edits = {}) {
  const server = createServer(async ({ url }, response) => {
    // As many hosts do.
    if (url === `${PATH}index.html`) return response.writeHead(308, { Location: PATH }).end();
    const name = url.startsWith(PATH) ? url.slice(PATH.length) || "index.html" : "missing";
    const file = await readFile(join(process.env.SITE, name)).catch(() => null);
    const body = edits[name]?.(String(file)) ?? file;
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "text/plain", "Cache-Control": "no-store" }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${PATH}`, edits, close };
}

/** In the page: puts requests to a worker of the site's own, and gives its reports with their times. */
export async function askWorker(requests) {
  const [worker, reports] = [new Worker("worker.js", { type: "module" }), []];
  for (const request of requests) {
    const start = performance.now();
    worker.postMessage(request);
    const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
    reports.push({ ...data, milliseconds: performance.now() - start });
  }
  worker.terminate();
  return reports;
}
