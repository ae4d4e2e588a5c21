// What a pupil has solved, by position, so that it holds across pages. Each problem has its own
// key, and so two tabs never write over each other.

const PREFIX = "tsumego-page-1:";
/** All there is where the browser denies storage. @type {Map<string, Result>} */
const ofThisVisit = new Map();

/**
 * @param {Entry} entry
 * @returns {Result | null}
 */
export function resultOf({ id }) {
  try {
    const stored = localStorage.getItem(PREFIX + id);
    if (stored === "solved" || stored === "failed") return stored;
  } catch {
    // The page works without it.
  }
  return ofThisVisit.get(id) ?? null;
}

/**
 * A problem stays solved.
 * @param {Entry} entry
 * @param {Result} result
 */
export function record(entry, result) {
  if (resultOf(entry) === "solved") return;
  ofThisVisit.set(entry.id, result);
  try {
    localStorage.setItem(PREFIX + entry.id, result);
  } catch {
    // As above.
  }
}

/** @param {Entry[]} entries */
export function forget(entries) {
  ofThisVisit.clear();
  try {
    for (const { id } of entries) localStorage.removeItem(PREFIX + id);
  } catch {
    // As above.
  }
}
