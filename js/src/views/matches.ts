/** A search's words in a document's text. `words` matches any of them, in a group. */

import { type Child, html } from "../dom";

/** In characters: more than two lines hold, and how much of it may come before the first match. */
const PASSAGE = { length: 300, lead: 45 };

/** The text's beginning or, if that would not show why it was found, the words around the first match. */
export function passage(text: string, words: RegExp): string {
  const at = text.search(words);
  const start = at < 2 * PASSAGE.lead ? 0 : Math.min(at, text.indexOf(" ", at - PASSAGE.lead) + 1 || at);
  return `${start ? "…" : ""}${text.slice(start, start + PASSAGE.length)}`.trim() || "(no text)";
}

export function withMatches(text: string, words: RegExp): Child[] {
  return text.split(words).map((piece, i) => (i % 2 ? html("mark", "", {}, piece) : piece));
}
