/** A search's words in a document's text. */

import { type Child, html } from "../dom";

/** In characters: more than two lines hold, and how much of it may come before the first match. */
const PASSAGE = { length: 300, lead: 45 };

function pattern(query: string): RegExp | undefined {
  const words = query.match(/[\p{L}\p{M}\p{N}]+/gu);
  return words ? new RegExp(`(${words.join("|")})`, "iu") : undefined;
}

/** The text's beginning or, if that would not show why it was found, the words around the first match. */
export function passage(text: string, query: string): string {
  const at = text.search(pattern(query) ?? /^/);
  const start = at < 2 * PASSAGE.lead ? 0 : Math.min(at, text.indexOf(" ", at - PASSAGE.lead) + 1 || at);
  return `${start ? "…" : ""}${text.slice(start, start + PASSAGE.length)}`.trim() || "(no text)";
}

/** The text with the query's words marked. */
export function withMatches(text: string, query: string): Child[] {
  const words = pattern(query);
  return (words ? text.split(words) : [text]).map((piece, i) =>
    i % 2 ? html("mark", "", {}, piece) : piece,
  );
}
