// Runs the reader of pictures, one request at a time.
import start, { Pictures } from "../../generated/pictures.js";
import type { Report } from "../protocol.ts";
import type { Request } from "./protocol.ts";

const ready = start({ module_or_path: "pictures_bg.wasm" }).then(({ memory }) => ({ memory, pictures: new Pictures() }));

async function reportOn(request: Request): Promise<Report> {
  const { pictures, memory } = await ready;
  const answer = JSON.parse(request.ask === "open" ? pictures.open(request.bytes) : pictures.answer(JSON.stringify(request)));
  if (request.ask === "picture") answer.greys = pictures.pixels();
  return { answer, bytes: memory.buffer.byteLength };
}

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  postMessage(await reportOn(data).catch((thrown): Report => (typeof thrown === "string" ? { error: thrown } : { crash: String(thrown) })));
});
