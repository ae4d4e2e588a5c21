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
 * The position after a move, or why it cannot be played.
 * @param {Entry} entry
 * @param {Position} before
 * @param {Played} played
 * @returns {Position | "occupied" | "suicide" | "ko"}
 */
export function afterMove(entry, before, { colour, at }) {
  if (at === PASS) return { stones: before.stones, ko: null };
  if (before.stones.has(at) || at >= entry.width * entry.height) return "occupied";
  const stones = new Map(before.stones).set(at, colour);
  const enemies = neighbours(entry, at).filter((next) => stones.get(next) === opponent(colour));
  const taken = new Set(enemies.flatMap((next) => smothered(entry, stones, next)));
  for (const stone of taken) stones.delete(stone);
  if (smothered(entry, stones, at).length > 0) return "suicide";
  const isKo = taken.size === 1 && enemies.length === neighbours(entry, at).length;
  return isKo && at === before.ko ? "ko" : { stones, ko: isKo ? ([...taken][0] ?? null) : null };
}

/**
 * The position after some moves, with the number of each stone played and what is left of the target.
 * @param {Entry} entry
 * @param {Played[]} moves
 * @returns {Position & Pick<Picture, "numbers" | "target">}
 */
export function replay(entry, moves) {
  /** @type {Position} */
  let position = { stones: startingStones(entry), ko: entry.ko };
  /** @type {Map<number, number>} */
  const numbers = new Map();
  const target = new Set(entry.target);
  moves.forEach((played, index) => {
    // A file may leave out the ko threat before a retake.
    const after = afterMove(entry, { stones: position.stones, ko: null }, played);
    if (typeof after === "string") return;
    position = after;
    numbers.set(played.at, index + 1);
    for (const at of target) if (!after.stones.has(at)) target.delete(at);
  });
  return { ...position, numbers, target };
}
