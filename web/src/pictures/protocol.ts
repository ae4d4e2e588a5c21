// What `src/web/pictures.rs` is asked and answers.

export type Pixel = [x: number, y: number];
/** A file, in the order of opening, and one of its pages. Both count from 0. */
export type Place = [file: number, page: number];

export interface Intersection {
  pixel: Pixel;
  stone: Colour | null;
  is_unsure: boolean;
}

export interface Diagram {
  columns: number;
  /** In reading order. */
  points: Intersection[];
  /** Left, right, top and bottom. */
  sides: { is_edge: boolean; is_unsure: boolean }[];
  caption: string;
}

/** A diagram, and what the user has said of it. */
export interface Reading {
  diagram: Diagram;
  file: string;
  /** From 1, and null in a picture. */
  page: number | null;
  number: number;
  player: Colour | null;
  checked: boolean;
}

export interface Exchanges {
  open: [{ bytes: Uint8Array }, { file: number; pages: number | null }];
  diagrams: [{ place: Place }, { diagrams: Diagram[]; fault: string | null }];
  /** The corners go clockwise from the top left. */
  within: [{ place: Place; corners: Pixel[] }, Diagram | null];
  /** Each of its pixels stands for `scale` of the page's, each way. */
  picture: [{ place: Place }, { width: number; height: number; scale: number; greys: Uint8Array }];
  transcribe: [Reading, { sgf: string; doubts: string[] }];
}

export type Request = { [Ask in keyof Exchanges]: { ask: Ask } & Exchanges[Ask][0] }[keyof Exchanges];
