/** A search's words as patterns, for starring names and marking texts. */

import type { Sought } from "../protocol";

const SCRIPTS = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar"];
/** A letter of a script that has no spaces, so that a word may begin or end anywhere. */
export const UNSPACED = `(?:(?=[\\p{L}\\p{M}])[${SCRIPTS.map((name) => `\\p{scx=${name}}`).join("")}])`;
const SPACED = `(?!${UNSPACED})[\\p{L}\\p{M}\\p{N}]`;

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/** "ice" is in "iceberg", but not in "price". */
export function asTyped(typed: string): string {
  return `${/^[a-z]/i.test(typed) ? "\\b" : ""}${escaped(typed)}`;
}

function pattern({ forms, typed }: Sought[number]): string {
  const isUnspaced = forms.some((form) => new RegExp(UNSPACED, "u").test(form));
  const any = `(?:${forms
    .toSorted((a, b) => b.length - a.length)
    .map(escaped)
    .join("|")})`;
  const ways = forms.length ? [isUnspaced ? any : `(?<!${SPACED})${any}(?!${SPACED})`] : [];
  if (typed !== null) ways.push(asTyped(typed));
  return ways.join("|") || "(?!)";
}

/** Matches any of the words, in a group. */
export function anyOf(sought: Sought): RegExp {
  // A word as typed, such as "RS-232", is longer than the words in it.
  return new RegExp(`(${sought.map(pattern).toReversed().join("|") || "(?!)"})`, "iu");
}

/** Tells whether a name has all the words. */
export function allOf(sought: Sought): (name: string) => boolean {
  const words = sought.map((word) => new RegExp(pattern(word), "iu"));
  return (name) => words.length > 0 && words.every((word) => word.test(name));
}
