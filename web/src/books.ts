// The card in Train that lists the books, and says how far the user is.
import { byId, field, html, themeName, titleOf } from "../../src/report/web/dom.js";
import type { Book } from "./database.ts";
import { ENDLESS, isDue, type Library } from "./library.ts";
import { rankName, rating, STRONGEST, WEAKEST, weaknesses } from "./rating.ts";

const LEVELS = Array.from({ length: STRONGEST - WEAKEST + 1 }, (_, index) => WEAKEST + index);

function drawList(id: string, options: [value: string, label: string][], chosen: string): void {
  // A list that is open would close if it were drawn again.
  if (String(Array.from(byId(id).children, (it) => it.getAttribute("value"))) !== String(options.map((it) => it[0]))) {
    byId(id).replaceChildren(...options.map(([value, label]) => html("option", { value }, label)));
  }
  field(id).value = chosen;
}

function drawSchedule(library: Library, book: Book): void {
  const cards = book.problems.flatMap((it) => library.of(book.name, it.id).card ?? []);
  const [all, due] = [book.problems.length, cards.filter(isDue).length];
  byId("tally").replaceChildren(`${all - cards.length} new · ${due} due · ${cards.length - due} for later`);
  byId("share").setAttribute("value", String((cards.length - due) / all));
}

function drawRating({ results }: Library): void {
  const [tried, weak] = [results.filter((it) => it.score !== null), [...new Set(weaknesses(results))].map(themeName)];
  drawList("level", LEVELS.map((it) => [String(it), `Your level: ${rankName(it)}`]), String(rating(results)));
  const tally = tried.length > 0 ? `${tried.filter((it) => it.score).length} of ${tried.length} solved at the first try` : "Your level follows your results";
  byId("tally").replaceChildren(tally, weak.length > 0 ? ` · To practise: ${weak.join(", ")}` : "");
}

export function drawBooks(library: Library, book: Book): void {
  drawList("book", library.books.map(({ name }) => [name, titleOf(name)]), book.name);
  [byId("level").hidden, byId("share").hidden] = [book !== ENDLESS, book === ENDLESS];
  if (book === ENDLESS) drawRating(library);
  else drawSchedule(library, book);
  byId("remove-book").replaceChildren(book === library.starter || book === ENDLESS ? "Reset progress" : "Remove book");
}
