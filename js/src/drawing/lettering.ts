import { svg } from "../dom";

export const FONT = 'system-ui, -apple-system, "Segoe UI", Helvetica, Arial, sans-serif';

/** Scripts that are written without spaces, where it takes a dictionary to find the words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]\P{L}*$/u;
const PHRASES = /\s*[,·]\s+/;
/** A stump shorter than this tells the reader nothing. */
const STUMP_WIDTH = 80;

const graphemes = new Intl.Segmenter();
const dictionary = new Intl.Segmenter(undefined, { granularity: "word" });

function unspaced(run: string): string[] {
  return UNSPACED.test(run) ? Array.from(dictionary.segment(run), ({ segment }) => segment) : [run];
}

/** Measures and fits text in one font size, so that labels fit or are left out. */
export class Lettering {
  readonly lineHeight: number;
  private readonly context = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  private readonly widths = new Map<string, number>();
  private readonly words = new Map<string, string[]>();

  constructor(
    readonly size: number,
    readonly weight = 400,
  ) {
    this.context.font = `${weight} ${size}px ${FONT}`;
    this.lineHeight = size + 1.5;
  }

  width(text: string): number {
    const width = this.widths.get(text) ?? this.context.measureText(text).width;
    this.widths.set(text, width);
    return width;
  }

  /** How far below the middle of some lines the baseline of one of them lies. */
  baseline(line: number, lines: number): number {
    return (line - (lines - 1) / 2) * this.lineHeight + this.size * 0.35;
  }

  /** Lines of text, centred in height on the origin. */
  draw(lines: string[], fill?: string): SVGTextElement {
    const y = (i: number) => this.baseline(i, lines.length).toFixed(1);
    const rest = lines.slice(1).map((line, i) => svg("tspan", "", { x: 0, y: y(i + 1) }, line));
    const style = { fill, "font-size": this.size, "font-weight": this.weight };
    return svg("text", "", { y: y(0), ...style }, lines[0], ...rest);
  }

  /** The whole text in lines no wider than `width`, or null if a word is too long. */
  wrap(text: string, width: number): string[] | null {
    const lines = this.broken(text, width).map((line) => line.trimEnd());
    return lines.every((line) => this.width(line) <= width) ? lines : null;
  }

  /** The text in as many lines as it takes. Only a word that is too long for a line is cut. */
  lines(text: string, width: number): string[] {
    return this.broken(text, width).map((line) => this.cut(line.trimEnd(), width));
  }

  /** One line, cut with an ellipsis if need be. */
  cut(text: string, width: number): string {
    if (this.width(text) <= width) return text;
    let kept = "";
    let used = this.width("…");
    for (const { segment } of graphemes.segment(text)) {
      used += this.width(segment);
      if (used > width) break;
      kept += segment;
    }
    // Without the mark, the ellipsis of right-to-left text would be drawn at its beginning.
    return `${kept.replace(/[\s,·]+$/, "")}…${RIGHT_TO_LEFT.test(kept) ? "\u200f" : ""}`;
  }

  /** As much of a name as a box holds: all of it, its first phrases, its first words or its first letters. */
  fit(name: string, width: number, height: number): string[] {
    const most = Math.floor(height / this.lineHeight);
    if (most < 1 || width < this.size) return [];
    const phrases = name.split(PHRASES);
    for (let kept = phrases.length; kept > 0; kept--) {
      const lines = this.wrap(kept === phrases.length ? name : phrases.slice(0, kept).join(", "), width);
      if (lines && lines.length <= most) return lines;
    }
    const lines = this.broken(phrases[0], width - this.width("…")).map((line) => line.trimEnd());
    const first = lines.slice(0, most);
    const last = `${first.at(-1)}…`;
    const inWholeWords = first.every((line) => this.width(`${line}…`) <= width) && !last.endsWith("-…");
    if (inWholeWords) return first.with(-1, last);
    return width < STUMP_WIDTH ? [] : this.stump(phrases[0], width, most);
  }

  private stump(phrase: string, width: number, most: number): string[] {
    const lines = this.broken(phrase, width);
    const last = lines.splice(most - 1).join("");
    return [...lines, last].filter(Boolean).map((line) => this.cut(line.trimEnd(), width));
  }

  /** Lines that join up to the text again. Only one that holds a single word can be too wide. */
  private broken(text: string, width: number): string[] {
    const lines: string[] = [];
    let used = Number.POSITIVE_INFINITY;
    for (const word of this.pieces(text, width)) {
      if (used + this.width(word.trimEnd()) > width) {
        lines.push("");
        used = 0;
      }
      lines[lines.length - 1] += word;
      used += this.width(word);
    }
    return lines;
  }

  /** The text, divided where a line may end. A hyphen will do only in a word that is too long for a line. */
  private pieces(text: string, width: number): string[] {
    const found = this.words.get(text) ?? text.split(/(?<= )/).flatMap(unspaced);
    this.words.set(text, found);
    if (!text.includes("-")) return found;
    return found.flatMap((word) => (this.width(word.trimEnd()) > width ? word.split(/(?<=-)/) : word));
  }
}
