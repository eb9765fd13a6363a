/**
 * Reads a query as `tie_widget/tree/search.py` does. Stems and function words come from Python, so only the
 * cutting into words is done twice, and tests/ui/test_agreement.py holds the two together.
 */

import { UNSPACED } from "../model/sought";

/** From `tie_widget/view/lexicon.py`. A stem is known by its place in `stems`. */
export interface Lexicon {
  stems: string[];
  /** For each stem, the words that have it in the documents and the names. */
  forms: string[][];
  /** How a word ends, how its stem then does, and for each stem a "1" if that holds. */
  endings: [typed: string, stemmed: string, holds: string][];
  /** Those that make one word with what follows their hyphen, as a pattern. */
  prefixes: string;
  /** For each language that a query may be in. */
  functionWords: string[][];
  /** The user's stop words and phrases, as stems. */
  ignored: string[][];
  /** For each stem, the gaps between the rows that have it, and its weight in each. Null without texts. */
  index: { rarities: number[]; gaps: string[]; weights: string[] } | null;
}

/** A document has the word if it has its stem or, with `asTyped`, the very letters. */
export interface Word {
  typed: string;
  stem?: number;
  asTyped: boolean;
}

const PUNCTUATION = /^[.,;:!?()"'“”]+|[.,;:!?()"'“”]+$/g;
const ADDRESS = /\S*(?:\w@\w|:\/\/|\bwww\.)\S*/g;
const POSSESSIVE_OR_ELISION = /'s\b|(?<![\p{L}'])(?:[cdjlmnst]|\p{L}*qu|\p{L}+ll|un)'(?=[aehiouyÀ-ɏ])/giu;
const LONGEST_UNSPACED_WORD = 12;

export class QueryReader {
  private readonly byForm = new Map<string, number>();
  private readonly byStem: Map<string, number>;
  private readonly functionWords: Set<string>[];
  private readonly run: RegExp;

  constructor(private readonly lexicon: Lexicon) {
    const { stems, forms, functionWords, prefixes } = lexicon;
    for (const [stem, words] of forms.entries())
      for (const word of words) this.byForm.set(folded(word), stem);
    this.byStem = new Map(stems.map((stem, i) => [stem, i]));
    this.functionWords = functionWords.map((words) => new Set(words));
    const spaced = `(?:(?<!-)(?:[a-z]|${prefixes})-(?=[a-z]))?(?:(?!${UNSPACED})[\\p{L}\\p{M}\\p{N}'])+`;
    this.run = new RegExp(`${UNSPACED}+|${spaced}`, "giu");
  }

  /** The ways to read a query, the fullest first. */
  readings(query: string): Word[][] {
    const literals = query
      .split(/\s+/)
      .map(trimmed)
      .filter((typed) => this.isLiteral(typed))
      .map((typed) => ({ typed, asTyped: true }));
    const words = this.withoutIgnored(
      this.cut(query).map((typed) => ({ typed, stem: this.stemOf(typed), asTyped: false })),
    );
    const readings = this.functionWords
      .map((dropped) => words.filter(({ typed }) => !dropped.has(typed.toLowerCase())))
      .sort((a, b) => b.length - a.length)
      .map((content) => [
        ...new Map(content.map((word) => [word.stem ?? word.typed, word])).values(),
        ...literals,
      ])
      .filter((reading) => reading.length > 0);
    return readings.length ? readings : [[{ typed: trimmed(query), asTyped: true }]];
  }

  /** No stem stands for all of "RS-232", or of an address. */
  private isLiteral(typed: string): boolean {
    return /\p{Nd}/u.test(typed) || (typed.length > 1 && /[a-z]/i.test(typed) && !this.cut(typed).length);
  }

  private cut(text: string): string[] {
    const plain = text.normalize("NFKC").replaceAll("’", "'").replace(/[‐–]/g, "-");
    const runs = plain.replace(ADDRESS, " ").replace(POSSESSIVE_OR_ELISION, " ").match(this.run) ?? [];
    return runs.flatMap((run) => {
      if (new RegExp(UNSPACED, "u").test(run)) return this.unspaced(run);
      const word = run.replace(/^'+|'+$/g, "");
      const longEnough = word.length > 1 || /\p{sc=Hangul}/u.test(word);
      return longEnough && /\p{L}/u.test(word) ? [word] : [];
    });
  }

  /** The longest known words in turn. What lies between them is an unknown word, or a particle. */
  private unspaced(run: string): string[] {
    const known = (word: string) => this.byForm.has(word) || this.functionWords[0].has(word);
    for (let start = 0; start < run.length; start++) {
      for (let end = Math.min(run.length, start + LONGEST_UNSPACED_WORD); end > start; end--) {
        const word = run.slice(start, end);
        if (known(word))
          return [...unlessParticle(run.slice(0, start)), word, ...this.unspaced(run.slice(end))];
      }
    }
    return unlessParticle(run);
  }

  private stemOf(typed: string): number | undefined {
    const word = folded(typed);
    if (this.byForm.has(word)) return this.byForm.get(word);
    for (const [ending, stemmed, holds] of this.lexicon.endings) {
      if (!word.endsWith(ending)) continue;
      const stem = this.byStem.get(word.slice(0, word.length - ending.length) + stemmed);
      if (stem !== undefined && holds[stem] === "1") return stem;
    }
    return undefined;
  }

  private withoutIgnored(words: Word[]): Word[] {
    const stems = words.map(({ stem }) => (stem === undefined ? undefined : this.lexicon.stems[stem]));
    const dropped = new Set<number>();
    for (const phrase of this.lexicon.ignored) {
      for (const start of words.keys()) {
        if (!phrase.every((stem, i) => stem === stems[start + i])) continue;
        for (const i of phrase.keys()) dropped.add(start + i);
      }
    }
    return words.filter((_, i) => !dropped.has(i));
  }
}

/** A word as a stemmer gets it: in lower case, without hyphens, and "LLMs" in the singular. */
function folded(word: string): string {
  return word
    .replace(/^([A-Z][A-Z0-9]+)s$/, "$1")
    .toLowerCase()
    .replaceAll("-", "");
}

function trimmed(typed: string): string {
  return typed.replace(PUNCTUATION, "") || typed;
}

function unlessParticle(rest: string): string[] {
  return /^\p{scx=Hiragana}{0,2}$/u.test(rest) ? [] : [rest];
}
