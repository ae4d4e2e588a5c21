// Reads pictures and PDFs, and lets the user check each diagram before it becomes a problem.
import { byId, field, html, sentence } from "../../../src/report/web/dom.js";
import { Refusal } from "../../../src/report/web/playout.js";
import { Engine, Stopped } from "../engine.ts";
import { type Backdrop, backdrop, cornersOf, overlay } from "./overlay.ts";
import type { Diagram, Exchanges, Intersection, Pixel, Place, Reading } from "./protocol.ts";

/** The reader holds all the files, and one page's pixels, within its memory. */
const MOST_MIB = 256;
const NEXT_STONE = { none: "B", B: "W", W: null } as const;

/** A page with a diagram on it, or with corners that the user is still putting on one. */
interface Slide extends Omit<Reading, "diagram"> {
  place: Place;
  diagram: Diagram | null;
  corners?: Pixel[];
}

const isPicture = ({ name, type }: File): boolean => /^image\/|\/pdf$/.test(type) || /\.(pdf|png|jpe?g|webp)$/i.test(name);
const isDoubtful = ({ diagram, checked }: Slide): boolean => !checked && [...(diagram?.points ?? []), ...(diagram?.sides ?? [])].some((it) => it.is_unsure);

/** Takes the reader's word on bad input. Any other error ends the dialog. */
function ifRefused<T>(take: (why: string) => T): (error: Error) => T {
  return (error) => {
    if (error instanceof Refusal) return take(error.message);
    throw error;
  };
}

/** The files, with the pictures among them as one of SGF. The reader is loaded only if there are any. */
export async function withPicturesRead(files: File[]): Promise<File[]> {
  const [pictures, others] = [files.filter(isPicture), files.filter((it) => !isPicture(it))];
  if (!pictures[0]) return files;
  if (pictures.reduce((sum, it) => sum + it.size, 0) > MOST_MIB << 20) throw new Error(`Pictures and PDFs are over the size limit of ${MOST_MIB} MiB on this page.`);
  return [new File([await new PictureDialog().run(pictures)], pictures[0].name), ...others];
}

class PictureDialog {
  private readonly reader = new Engine<Exchanges>("pictures.js", "reader of pictures");
  private readonly dialog = byId("pictures") as HTMLDialogElement;
  private readonly slides: Slide[] = [];
  private index = 0;
  private isReading = true;
  private isOver = false;
  private shown: { place: string; backdrop: Promise<Backdrop> } | undefined;
  private fail: (error: Error) => void = () => {};

  /** Gives the SGF of the diagrams, or fails with `Stopped` if the user gives up. */
  async run(files: File[]): Promise<string> {
    if (this.dialog.open) throw new Stopped();
    const listening = new AbortController();
    try {
      return await new Promise((resolve, reject) => {
        this.fail = reject;
        const on = (id: string, event: string, work: () => unknown): void => byId(id).addEventListener(event, () => this.change(work), listening);
        const onSlide = (id: string, event: string, work: (slide: Slide) => unknown): void => on(id, event, () => this.slide && work(this.slide));
        on("picture-use", "click", () => this.sgf().then(resolve, ifRefused(() => {})));
        on("picture-cancel", "click", () => reject(new Stopped()));
        on("pictures", "cancel", () => reject(new Stopped()));
        on("picture-previous", "click", () => this.index--);
        on("picture-next", "click", () => this.index++);
        on("picture-doubt", "click", () => this.toNextDoubt());
        on("picture-drop", "click", () => this.slides.splice(this.index, 1));
        onSlide("picture-right", "click", (slide) => this.confirm(slide));
        onSlide("picture-add", "click", (slide) => this.add(slide));
        onSlide("picture-player", "change", (slide) => Object.assign(slide, { player: field("picture-player").value || null }));
        for (const side of [0, 1, 2, 3]) onSlide(`picture-edge-${side}`, "click", ({ diagram }) => diagram?.sides.splice(side, 1, { is_edge: !diagram.sides[side]?.is_edge, is_unsure: false }));
        this.dialog.addEventListener("keydown", (event) => event.stopPropagation(), listening);
        for (const id of ["picture-view", "picture-faults", "picture-doubts"]) byId(id).replaceChildren();
        byId("picture-status").replaceChildren("Loading the reader…");
        this.drawControls();
        this.dialog.showModal();
        this.change(() => this.read(files));
      });
    } finally {
      this.isOver = true;
      listening.abort();
      this.reader.release();
      this.dialog.close();
    }
  }

  private get slide(): Slide | undefined {
    return this.slides[this.index];
  }

  private change(work: () => unknown): void {
    (async () => work())().then(() => this.draw()).catch(this.fail);
  }

  /** A bad file or page stops no other. */
  private async read(files: File[]): Promise<void> {
    const faults: string[] = [];
    const tell = (where: string) => (why: string) => {
      faults.push(`${where}: ${why}`);
      byId("picture-faults").replaceChildren(...faults.map((it) => html("p", {}, it)));
      return null;
    };
    for (const source of files) {
      const opened = await this.reader.ask("open", { bytes: new Uint8Array(await source.arrayBuffer()) }).catch(ifRefused(tell(source.name)));
      if (!opened) continue;
      const [{ file, pages }, before] = [opened, this.slides.length];
      let blank: Slide | undefined;
      for (let page = 0; page < (pages ?? 1); page++) {
        byId("picture-status").replaceChildren(pages ? `Reading page ${page + 1} of ${pages}…` : `Reading ${source.name}…`);
        const place: Place = [file, page];
        const complain = tell(pages ? `${source.name}, page ${page + 1}` : source.name);
        const { diagrams, fault } = (await this.reader.ask("diagrams", { place }).catch(ifRefused(complain))) ?? {};
        if (fault) complain(sentence(fault));
        const slide = { place, file: source.name, page: pages && page + 1, player: null, checked: false };
        if (diagrams) blank ??= { ...slide, number: 1, diagram: null };
        this.slides.push(...(diagrams ?? []).map((diagram, at) => ({ ...slide, number: at + 1, diagram })));
        if (diagrams?.length && this.slides.length === diagrams.length) await this.draw();
        else this.drawControls();
      }
      if (blank && this.slides.length === before) this.slides.push(blank);
    }
    if (this.slides.length === 0) throw new Error(faults.join(" "));
    this.isReading = false;
    byId("picture-status").replaceChildren();
  }

  private toNextDoubt(): void {
    const doubts = this.slides.flatMap((slide, at) => (isDoubtful(slide) ? [at] : []));
    this.index = doubts.find((at) => at > this.index) ?? doubts[0] ?? this.index;
  }

  private confirm(slide: Slide): void {
    slide.checked = true;
    for (const part of [...(slide.diagram?.points ?? []), ...(slide.diagram?.sides ?? [])]) part.is_unsure = false;
    this.toNextDoubt();
  }

  private add({ place, file, page }: Slide): void {
    const number = Math.max(...this.slides.filter((it) => it.place === place).map((it) => it.number)) + 1;
    this.slides.splice(++this.index, 0, { place, file, page, number, diagram: null, player: null, checked: false });
  }

  private async frame(slide: Slide, corners: Pixel[]): Promise<void> {
    const found = await this.reader.ask("within", { place: slide.place, corners });
    Object.assign(slide, { corners, checked: false, diagram: found && { ...found, caption: slide.diagram?.caption ?? "" } });
  }

  private async sgf(): Promise<string> {
    const problems = [];
    for (const [at, { diagram, ...slide }] of this.slides.entries()) {
      if (!diagram) continue;
      // One that fits no board is shown, with the reason.
      this.index = at;
      problems.push((await this.reader.ask("transcribe", { ...slide, diagram })).sgf);
    }
    return problems.join("");
  }

  private async draw(): Promise<void> {
    if (this.isOver) return;
    this.index = Math.max(0, Math.min(this.index, this.slides.length - 1));
    const { slide } = this;
    if (!slide) throw new Stopped();
    this.drawControls();
    const { diagram, place } = slide;
    if (this.shown?.place !== String(place)) this.shown = { place: String(place), backdrop: this.reader.ask("picture", { place }).then(backdrop) };
    const [page, words] = await Promise.all([this.shown.backdrop, this.doubtsOf(slide)]);
    if (slide !== this.slide || this.isOver) return;
    const inset = [[1, 1], [3, 1], [3, 3], [1, 3]].map(([x = 0, y = 0]): Pixel => [(x * page.width) / 4, (y * page.height) / 4]);
    const tap = (point: Intersection): void => this.change(() => Object.assign(point, { stone: NEXT_STONE[point.stone ?? "none"], is_unsure: false }));
    const frame = (corners: Pixel[]): void => this.change(() => this.frame(slide, corners));
    byId("picture-view").replaceChildren(overlay(page, diagram ? cornersOf(diagram) : (slide.corners ?? inset), diagram, { tap, frame }));
    byId("picture-doubts").replaceChildren(...words.map((it) => html("p", {}, it)));
    byId("picture-right").hidden = !diagram || slide.checked || words.length === 0;
  }

  private async doubtsOf({ diagram, corners, ...slide }: Slide): Promise<string[]> {
    if (!diagram) return [`${corners || slide.number > 1 ? "No grid lies between these corners" : "No Go diagram was found"}. Drag each corner to where a diagram's outermost lines meet.`];
    return this.reader.ask("transcribe", { ...slide, diagram }).then(({ doubts }) => doubts.map(sentence), ifRefused((why) => [why]));
  }

  private drawControls(): void {
    const [{ slide, slides, index }, count, doubts] = [this, this.slides.filter((it) => it.diagram).length, this.slides.filter(isDoubtful).length];
    const where = slide?.page ? `page ${slide.page}` : slide?.file;
    byId("picture-title").replaceChildren(slide ? `${index + 1} of ${slides.length} · ${where}` : "Pictures");
    byId("picture-tools").hidden = !slide;
    field("picture-previous").disabled = index <= 0;
    field("picture-next").disabled = index >= slides.length - 1;
    field("picture-use").disabled = this.isReading || count === 0;
    field("picture-drop").disabled = slides.length < 2;
    byId("picture-use").replaceChildren(count > 1 ? `Use all ${count}` : "Use it");
    byId("picture-doubt").hidden = doubts === Number(slide !== undefined && isDoubtful(slide));
    byId("picture-doubt").replaceChildren(`${doubts} to check ›`);
    field("picture-player").value = slide?.player ?? "";
    for (const side of [0, 1, 2, 3]) byId(`picture-edge-${side}`).ariaPressed = String(slide?.diagram?.sides[side]?.is_edge ?? false);
  }
}
