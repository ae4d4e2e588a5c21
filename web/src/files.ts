// Files in and out.
import { byId, html } from "../../src/report/web/dom.js";
import { clerk } from "./engine.ts";
import { attempt } from "./notice.ts";
import type { Contents } from "./protocol.ts";

/** The solver must hold a file, and what is in it, within its memory. */
const MOST_MIB = 32;
const PICTURE_WIDTH = 1200;

export async function read(file: File): Promise<Contents> {
  if (file.size > MOST_MIB << 20) throw new Error(`${file.name}: it is over the size limit of ${MOST_MIB} MiB for a file on this page`);
  return clerk.ask("read", { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
}

export function onChosen(id: string, take: (files: File[]) => Promise<void>): void {
  const input = byId(id) as HTMLInputElement;
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) attempt(() => take(files));
  });
}

/** Files that are dropped or pasted anywhere, and text but in a field. */
export function onDropped(take: (files: File[]) => Promise<void>): void {
  const receive = (event: Event, data: DataTransfer | null): void => {
    const isInAField = event.target instanceof Element && event.target.matches("textarea, input[type=number]");
    // A field has no use for a file, and the browser would leave the page to show it.
    if (!data || (isInAField && data.files.length === 0)) return;
    event.preventDefault();
    const files = data.files.length > 0 ? [...data.files] : [new File([data.getData("text")], "pasted")];
    attempt(() => take(files));
  };
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
}

export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href, download: name.replace(/[^\p{L}\p{N}._-]+/gu, "-") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The board as it is on the screen. */
export async function picture(): Promise<Blob> {
  const board = byId("board").querySelector("svg");
  if (!board) throw new Error("There is no board to take a picture of.");
  const copy = board.cloneNode(true) as SVGSVGElement;
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  copy.prepend(Object.assign(document.createElementNS(copy.namespaceURI, "style"), { textContent: `svg { font-family: sans-serif } ${rules.join("")}` }));
  copy.classList.add("goban");
  const canvas = new OffscreenCanvas(PICTURE_WIDTH, Math.round((PICTURE_WIDTH * board.viewBox.baseVal.height) / board.viewBox.baseVal.width));
  copy.setAttribute("width", String(canvas.width));
  copy.setAttribute("height", String(canvas.height));
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode();
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}
