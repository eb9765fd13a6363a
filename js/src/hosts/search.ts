/** A page's search, which finds and ranks as `tie_widget/tree/search.py` does. */

import { asTyped } from "../model/sought";
import type { Sought } from "../protocol";
import { type Lexicon, QueryReader, type Word } from "./query";

export interface Results {
  /** The best first. */
  rows: number[];
  sought: Sought;
}

export class Search {
  private readonly reader: QueryReader;
  private last?: { query: string; results: Results };

  /** Where the texts were left out, the ids stand in for them. */
  constructor(
    private readonly lexicon: Lexicon,
    private readonly ids: string[],
    private readonly texts = ids,
  ) {
    this.reader = new QueryReader(lexicon);
  }

  results(query: string): Results {
    if (this.last?.query !== query) this.last = { query, results: this.search(query) };
    return this.last.results;
  }

  private search(query: string): Results {
    const { words, rows } = this.bestReading(query);
    const named = this.ids.indexOf(query);
    return {
      rows: named < 0 ? rows : [named, ...rows.filter((row) => row !== named)],
      sought: words.map(({ typed, stem, asTyped }) => ({
        forms: stem === undefined ? [] : this.lexicon.forms[stem],
        typed: asTyped ? typed : null,
      })),
    };
  }

  /** The fullest reading that some document has whole, or else the words as begun. */
  private bestReading(query: string) {
    const readings = this.reader.readings(query);
    for (const words of readings) {
      const rows = this.having(words);
      if (rows.length) return { words, rows };
    }
    const words = readings[0].map((word) => ({ ...word, asTyped: true }));
    return { words, rows: this.having(words) };
  }

  private having(words: Word[]): number[] {
    const scores = new Float64Array(this.ids.length);
    let rows = [...scores.keys()];
    for (const word of words) {
      const weights = this.weights(word.stem);
      const letters = new RegExp(asTyped(word.typed), "iu");
      rows = rows.filter((row) => weights.has(row) || (word.asTyped && letters.test(this.texts[row])));
      for (const [row, weight] of weights) scores[row] += weight;
    }
    return rows.sort((a, b) => scores[b] - scores[a]);
  }

  /** By row, what having a stem adds to a document's score. */
  private weights(stem: number | undefined): Map<number, number> {
    const { index } = this.lexicon;
    const found = new Map<number, number>();
    if (stem === undefined || !index?.gaps[stem]) return found;
    const weights = index.weights[stem].split(" ");
    let row = 0;
    for (const [i, gap] of index.gaps[stem].split(" ").entries()) {
      row += Number(gap);
      found.set(row, Number(weights[i]) * index.rarities[stem]);
    }
    return found;
  }
}
