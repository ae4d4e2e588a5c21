// Runs the solver, one request at a time.
import start, { Site } from "../generated/solver.js";
import type { Report, Request } from "./protocol.ts";

const ready = start({ module_or_path: "solver_bg.wasm" }).then(({ memory }) => ({ memory, site: new Site() }));
const report = (message: Report): void => postMessage(message);

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  try {
    const { site, memory } = await ready;
    const onProgress = (progress: number): void => report({ progress });
    const json = data.ask === "read" ? site.read(data.name, data.bytes) : site.answer(JSON.stringify(data), onProgress);
    report({ answer: JSON.parse(json), bytes: memory.buffer.byteLength });
  } catch (thrown) {
    // The solver throws its messages as strings. Anything else leaves it in an unknown state.
    report(typeof thrown === "string" ? { error: thrown } : { crash: String(thrown) });
  }
});
