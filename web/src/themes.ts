// Choosing problems by theme. A problem has to be solved before its themes are known.
import { byId, field, html, themeName } from "../../src/report/web/dom.js";
import { Refusal } from "../../src/report/web/playout.js";
import { searcher } from "./engine.ts";
import type { Problem } from "./protocol.ts";
import { startWork } from "./work.ts";

/** A problem that takes more is passed over. */
const NODES = 150_000;
const known = new Map<string, string[]>();

export function offerThemes(themes: string[]): void {
  byId("theme").append(...themes.map((it) => html("option", { value: it }, `Theme: ${themeName(it)}`)));
}

export function isTheme(theme: string): boolean {
  return Array.from(byId("theme").children).some((it) => it.getAttribute("value") === theme);
}

export function chosenTheme(): string {
  return field("theme").value;
}

export function chooseTheme(theme = ""): void {
  field("theme").value = isTheme(theme) ? theme : "";
}

async function themesOf({ sgf }: Problem): Promise<string[]> {
  const refused = (error: unknown) => (error instanceof Refusal ? undefined : Promise.reject(error));
  const themes = known.get(sgf) ?? (await searcher.ask("solve", { sgf, moves: [], nodes: NODES }).catch(refused))?.solution.themes ?? [];
  known.set(sgf, themes);
  return themes;
}

/** The first that has the chosen theme, if one is chosen. It never comes if the search is stopped. */
export function firstOfTheme<T extends Problem>(problems: T[], onEnd: () => void): Promise<T | undefined> {
  const theme = chosenTheme();
  if (theme === "") return Promise.resolve(problems[0]);
  return new Promise((resolve) => {
    const search = async (): Promise<void> => {
      for (const [index, problem] of problems.entries()) {
        byId("progress").setAttribute("value", String(index / problems.length));
        if ((await themesOf(problem)).includes(theme)) return resolve(problem);
      }
      resolve(undefined);
    };
    startWork(search, onEnd);
  });
}
