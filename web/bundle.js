// `node bundle.js FOLDER [--serve]` puts the site together there.
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build, context } from "esbuild";

const [outdir, flag] = process.argv.slice(2);
const options = { bundle: true, minify: true, target: "es2022", outdir, logLevel: "warning" };

rmSync(outdir, { recursive: true, force: true });
await build({ ...options, format: "esm", entryPoints: ["src/main.ts", "src/worker.ts", "src/site.css", { in: "src/pictures/worker.ts", out: "pictures" }], external: ["#*"] });
for (const file of ["src/index.html", "src/icon.svg", "src/icon.png", "src/manifest.webmanifest", "generated/solver_bg.wasm", "generated/pictures_bg.wasm"]) cpSync(file, join(outdir, file.split("/")[1]));

// The offline copy is named for its content, so that a new build replaces it whole.
const files = readdirSync(outdir).sort();
const version = files.reduce((hash, file) => hash.update(readFileSync(join(outdir, file))), createHash("sha256")).digest("hex");
const define = { FILES: JSON.stringify(files), VERSION: JSON.stringify(version.slice(0, 16)) };
await build({ ...options, entryPoints: ["src/offline.ts"], define });

if (flag === "--serve") {
  const { port } = await (await context({})).serve({ servedir: outdir, host: "localhost", port: 8000 });
  console.log(`Serving on http://localhost:${port}`);
}
