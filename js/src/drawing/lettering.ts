import { svg } from "../dom";

export const FONT = 'system-ui, -apple-system, "Segoe UI", Helvetica, Arial, sans-serif';

const BREAKS = /(?<=[ \-\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}])/u;
const PHRASES = /\s*[,·]\s+/;
/** A stump shorter than this tells the reader nothing. */
const LEAST_WIDTH = 34;

/** Measures and fits text in one font size, so that labels fit or are left out. */
export class Lettering {
  readonly lineHeight: number;
  private readonly context = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  private readonly widths = new Map<string, number>();
  private readonly graphemes = new Intl.Segmenter();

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

  /** Lines of text, centred in height on the origin. */
  draw(lines: string[], fill: string): SVGTextElement {
    const y = (i: number) => ((i - (lines.length - 1) / 2) * this.lineHeight + this.size * 0.35).toFixed(1);
    const rest = lines.slice(1).map((line, i) => svg("tspan", "", { x: 0, y: y(i + 1) }, line));
    const style = { fill, "font-size": this.size, "font-weight": this.weight };
    return svg("text", "", { y: y(0), ...style }, lines[0], ...rest);
  }

  /** The whole text in lines no wider than `width`, or null if a word is too long. */
  wrap(text: string, width: number): string[] | null {
    const lines = [""];
    let used = 0;
    for (const word of text.split(BREAKS)) {
      const needed = this.width(word.trimEnd());
      if (needed > width) return null;
      if (used + needed > width) {
        lines.push("");
        used = 0;
      }
      lines[lines.length - 1] += word;
      used += this.width(word);
    }
    return lines.map((line) => line.trimEnd());
  }

  /** One line, cut with an ellipsis if need be. */
  cut(text: string, width: number): string {
    if (this.width(text) <= width) return text;
    let kept = "";
    let used = this.width("…");
    for (const { segment } of this.graphemes.segment(text)) {
      used += this.width(segment);
      if (used > width) break;
      kept += segment;
    }
    return `${kept.replace(/[\s,·]+$/, "")}…`;
  }

  /** As much of a name as a box holds: all of it, its first phrases, or its first letters. */
  fit(name: string, width: number, height: number): string[] {
    const most = Math.floor(height / this.lineHeight);
    if (most < 1 || width < LEAST_WIDTH) return [];
    const phrases = name.split(PHRASES);
    for (let kept = phrases.length; kept > 0; kept--) {
      const lines = this.wrap(kept === phrases.length ? name : phrases.slice(0, kept).join(", "), width);
      if (lines && lines.length <= most) return lines;
    }
    const lines = this.wrap(phrases[0], width) ?? phrases[0].split(" ");
    const last = lines.splice(most - 1).join(" ");
    return [...lines, last].filter(Boolean).map((line) => this.cut(line, width));
  }
}
