export const PASS = -1;

/**
 * @param {Colour} colour
 * @returns {Colour}
 */
export function opponent(colour) {
  return colour === "B" ? "W" : "B";
}

/**
 * @param {Entry} entry
 * @returns {Stones}
 */
export function startingStones(entry) {
  /** @type {Stones} */
  const stones = new Map();
  for (const at of entry.black) stones.set(at, "B");
  for (const at of entry.white) stones.set(at, "W");
  return stones;
}

/**
 * @param {Entry} entry
 * @param {number} at
 * @returns {number[]}
 */
function neighbours({ width, height }, at) {
  const around = [at - width, at + width].filter((point) => point >= 0 && point < width * height);
  if (at % width > 0) around.push(at - 1);
  if (at % width < width - 1) around.push(at + 1);
  return around;
}

/**
 * The string through a stone if it has no liberty, or else nothing.
 * @param {Entry} entry
 * @param {Stones} stones
 * @param {number} seed
 * @returns {number[]}
 */
function smothered(entry, stones, seed) {
  const string = new Set([seed]);
  for (const stone of string) {
    for (const next of neighbours(entry, stone)) {
      if (!stones.has(next)) return [];
      if (stones.get(next) === stones.get(seed)) string.add(next);
    }
  }
  return [...string];
}

/**
 * The stones after a move, or null if its point is occupied or it is suicide.
 * @param {Entry} entry
 * @param {Stones} before
 * @param {Played} played
 * @returns {Stones | null}
 */
export function afterMove(entry, before, { colour, at }) {
  if (at === PASS) return before;
  if (before.has(at) || at >= entry.width * entry.height) return null;
  const stones = new Map(before).set(at, colour);
  for (const next of neighbours(entry, at)) {
    if (stones.get(next) !== opponent(colour)) continue;
    for (const captured of smothered(entry, stones, next)) stones.delete(captured);
  }
  return smothered(entry, stones, at).length > 0 ? null : stones;
}

/**
 * The position after some moves, with the number of each stone played and what is left of the target.
 * @param {Entry} entry
 * @param {Played[]} moves
 * @returns {Pick<Scene, "stones" | "numbers" | "target">}
 */
export function replay(entry, moves) {
  let stones = startingStones(entry);
  /** @type {Map<number, number>} */
  const numbers = new Map();
  const target = new Set(entry.target);
  moves.forEach((played, index) => {
    const after = afterMove(entry, stones, played);
    if (!after) return;
    stones = after;
    numbers.set(played.at, index + 1);
    for (const at of target) if (!stones.has(at)) target.delete(at);
  });
  return { stones, numbers, target };
}
