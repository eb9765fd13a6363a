/** What a line of the outline says: as a row on the page, and in a saved picture. */

import { type Child, html, set, svg } from "../dom";
import { dot } from "../drawing/dot";
import { Lettering } from "../drawing/lettering";
import { count, percent } from "../format";
import type { Look } from "../model/look";
import { palette } from "../model/operators";
import type { Line } from "../model/outline";
import type { Share } from "../model/shares";
import type { Topic } from "../model/topics";
import { findings, noteOn } from "../model/trends";
import type { View } from "../model/view";
import type { Finding } from "../protocol";
import { icon, swatch } from "./controls";
import { sparkline } from "./curve";
import { describe } from "./picture";

interface Cells {
  line: Line;
  look: Look;
  name: string;
  /** What the colours say of the topic. */
  note?: string;
  size: number;
  share: number;
  curve: Share[];
  verdict?: Finding["verdict"];
}

/** So many subtopics may be named under a folded topic. */
const MOST_NAMED = 8;
/** Where the columns of a saved picture are. */
const SAVED = { row: 24, indent: 18, names: 420, size: 470, share: 525, curve: 545, trend: 640, width: 710 };

/** Whether there has been a batch, without which there are no curves or trends. */
export function hasHistory({ state, scene }: View): boolean {
  return state.timeline.steps.slice(0, scene.step + 1).some(({ kind }) => kind === "add");
}

export function cellsOf(line: Line, view: View, curves?: Map<number, Share[]>): Cells {
  const { kind, topic, hidden = [], open } = line;
  const { paint, theme, topics } = view;
  const plain: Look = { fill: theme.faded, faded: true };
  const figures = (size: number) => ({ line, size, share: size / Math.max(1, topics.root.size) });
  if (kind === "own") {
    const name = topic.parent ? "In no subtopic" : "In no topic";
    return { ...figures(topic.own), look: plain, name, curve: [] };
  }
  if (kind === "more") {
    const size = hidden.reduce((sum, child) => sum + child.size, 0);
    const look = paint.together?.(hidden) ?? plain;
    return { ...figures(size), look, name: `${count(hidden.length)} more`, curve: [] };
  }
  const finding = findings(view).find((it) => it.topic === topic);
  return {
    ...figures(topic.size),
    look: paint.look(topic, !open),
    name: topic.name,
    note: paint.hits?.(topic) === 0 ? undefined : (paint.note?.(topic) ?? (finding && noteOn(finding))),
    curve: topic.parent ? (curves?.get(topic.id) ?? []) : [],
    verdict: finding?.verdict,
  };
}

/** The largest of the topics that are folded away, as many as fit on a line. */
function subtopics({ children }: Topic): HTMLElement {
  const largest = children.toSorted((a, b) => b.size - a.size).slice(0, MOST_NAMED);
  const names = largest.map(({ name }) => html("span", "", {}, html("bdi", "", {}, name)));
  return html("span", "subtopics", { "aria-hidden": "true" }, ...names);
}

export function row(cells: Cells, scope: string, fold: (topic: Topic) => void): HTMLElement {
  const { line, look, name, note, size, share, curve, verdict } = cells;
  const { kind, topic, hidden = null, level, open } = line;
  const cell = (column: string, ...content: Child[]) =>
    html("div", `cell-${column}`, { role: "gridcell" }, ...content);
  const foldable = open !== undefined && level > 0;
  const handle = foldable
    ? html("span", "fold", { "data-fold": true, onclick: () => fold(topic) }, icon("right"))
    : html("span", "fold", { "aria-hidden": "true" }, kind === "news" && "↳");
  const text = html(
    "span",
    "outline-text",
    {},
    html("bdi", "outline-name", {}, name),
    note ? html("span", "note", {}, note) : open === false && subtopics(topic),
  );
  const element = html(
    "div",
    "outline-row",
    { "data-kind": kind, "data-level": level, "data-faded": look.faded, style: `--tie-level:${level}` },
    cell("name", handle, swatch(look.fill, look.glyph), text),
    cell("size", count(size)),
    cell("share", html("span", "bar", { style: `--tie-share:${share}` }), percent(share)),
    cell("curve", sparkline(curve)),
    cell("trend", verdict && pill(verdict)),
  );
  if (kind === "own") set(element, { "data-loose": topic.id, "aria-level": topic.depth + 2 });
  else describe(element, topic, hidden, look, scope);
  // A row is read out by its cells.
  return set(element, { role: "row", "aria-label": null, "aria-expanded": open !== undefined && `${open}` });
}

function pill(verdict: Finding["verdict"]): HTMLElement {
  const style = `background:color-mix(in srgb,${palette.verdicts[verdict].colour} 35%,var(--tie-paper))`;
  return html("span", "verdict", { style }, verdict);
}

export function drawing(all: Cells[], view: View): SVGSVGElement {
  const { theme } = view;
  const lettering = new Lettering(12);
  const text = (x: number, words?: string, anchor = "start") =>
    svg("text", "", { x, y: 4, "text-anchor": anchor }, words);
  const headings = svg(
    "g",
    "",
    { transform: `translate(0,${SAVED.row / 2})`, fill: theme.muted },
    text(4, "Topic"),
    text(SAVED.size, "Size", "end"),
    text(SAVED.share, "Share", "end"),
    ...(hasHistory(view) ? [text(SAVED.curve, "Over time"), text(SAVED.trend, "Trend")] : []),
  );
  let height = SAVED.row;
  const rows = all.map(({ line, look, name, size, share, curve, verdict }) => {
    const x = 12 + line.level * SAVED.indent;
    const lines = lettering.lines(line.kind === "news" ? `↳ ${name}` : name, SAVED.names - x - 14);
    const rowHeight = SAVED.row + (lines.length - 1) * lettering.lineHeight;
    const middle = height + rowHeight / 2;
    height += rowHeight;
    return svg(
      "g",
      "",
      { transform: `translate(0,${middle})`, color: theme.muted },
      dot(look, x, 0, 7.5, theme.paper),
      set(lettering.draw(lines), { transform: `translate(${x + 14})` }),
      text(SAVED.size, count(size), "end"),
      text(SAVED.share, percent(share), "end"),
      svg("g", "", { transform: `translate(${SAVED.curve},-10)` }, sparkline(curve)),
      verdict && text(SAVED.trend, `${palette.verdicts[verdict].glyph} ${verdict}`),
    );
  });
  return svg("svg", "", { width: SAVED.width, height: height + 4 }, headings, ...rows);
}
