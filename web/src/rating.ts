// What the user's results say of their strength. A rank is 1 for 1 dan, and 0 for 1 kyu.

export interface FirstTry {
  problem: string;
  /** In milliseconds since 1970. */
  at: number;
  rank: number;
  /** 1 if solved, a half with a hint, and 0 if failed. Null where the user has named the rank as their own. */
  score: number | null;
  themes: string[];
}

export const [WEAKEST, STRONGEST] = [-24, 4];
const FIRST_RATING = -19;
/** Of solving a problem of one's own rank. The odds change by a factor of e with every `SPREAD` ranks. */
const [ODDS, SPREAD] = [2, 3];
/** In ranks: how far a surprise moves a settled rating, and how much further a new one. Half of that is gone after `SETTLING` results. */
const [LEAST_STEP, FIRST_STEP, SETTLING] = [1, 8, 5];
/** A failure makes a theme weak until it has been solved so many times. */
const [CURE, MOST_WEAKNESS] = [2, 4];

export function rankName(rank: number): string {
  return rank >= 1 ? `${rank} dan` : `${1 - rank} kyu`;
}

/** By Elo's rule. */
export function rating(results: FirstTry[]): number {
  let [own, count] = [FIRST_RATING, 0];
  for (const { rank, score } of results) {
    const expected = 1 / (1 + Math.exp((rank - own) / SPREAD) / ODDS);
    if (score === null) [own, count] = [rank, 3 * SETTLING];
    else own += (LEAST_STEP + FIRST_STEP / (1 + count++ / SETTLING)) * (score - expected);
    own = Math.min(Math.max(own, WEAKEST), STRONGEST);
  }
  return Math.round(own);
}

/** The themes that have been failed, each once for every solution that it is owed. */
export function weaknesses(results: FirstTry[]): string[] {
  const owed = new Map<string, number>();
  for (const { score, themes } of results) {
    for (const theme of themes) owed.set(theme, Math.min(Math.max((owed.get(theme) ?? 0) + (score === 1 ? -1 : CURE), 0), MOST_WEAKNESS));
  }
  return [...owed].flatMap(([theme, count]) => Array<string>(count).fill(theme));
}
