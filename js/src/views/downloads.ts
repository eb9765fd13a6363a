/** Files made in the browser: the picture with its legend, and the selection as a table. */

import { html, set, svg } from "../dom";
import { FONT, Lettering } from "../drawing/lettering";
import { inkOn } from "../drawing/theme";
import { count } from "../format";
import type { Session } from "../model/session";

const ROWS_PER_REQUEST = 2000;
const LEGEND_WIDTH = 210;
const PNG_SCALE = 2;

function save(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  html("a", "", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function legend({ now: { paint, theme, state } }: Session): SVGElement[] {
  const lettering = new Lettering(12);
  const { keys, ramp } = paint;
  const ends = ramp && [
    { label: ramp.from, colour: ramp.colours[0] },
    { label: ramp.to, colour: ramp.colours[ramp.colours.length - 1] },
  ];
  const all: typeof keys = [...keys, ...(ends ?? [])];
  const rows = all.map(({ label, colour, glyph, count: total }, i) =>
    svg(
      "g",
      "",
      { transform: `translate(8,${40 + i * 20})` },
      svg("rect", "", { y: -12, width: 15, height: 15, rx: 4, fill: colour }),
      svg("text", "", { x: 7.5, "text-anchor": "middle", fill: inkOn(colour) }, glyph),
      svg(
        "text",
        "",
        { x: 22 },
        lettering.cut(total ? `${label} ${count(total)}` : label, LEGEND_WIDTH - 36),
      ),
    ),
  );
  const title = svg(
    "text",
    "",
    { x: 8, y: 20, fill: theme.muted },
    lettering.cut(state.preview ? `Preview · ${paint.title}` : paint.title, LEGEND_WIDTH - 16),
  );
  return rows.length || state.preview ? [title, ...rows] : [];
}

function standalone(session: Session, drawing: SVGSVGElement) {
  const keys = legend(session);
  const margin = keys.length ? LEGEND_WIDTH : 0;
  const width = drawing.width.baseVal.value + margin;
  const height = Math.max(drawing.height.baseVal.value, 20 * keys.length + 20);
  const { paper, ink } = session.now.theme;
  const picture = svg(
    "svg",
    "",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FONT, "font-size": 12, fill: ink },
    svg("rect", "", { width, height, fill: paper }),
    set(drawing.cloneNode(true) as SVGSVGElement, { x: margin }),
    ...keys,
  );
  // XML forbids most control characters, and a name may hold one.
  const source = new XMLSerializer().serializeToString(picture).replace(/\p{Cc}/gu, " ");
  return { width, height, source };
}

export function saveSvg(session: Session, drawing: SVGSVGElement): void {
  save(new Blob([standalone(session, drawing).source], { type: "image/svg+xml" }), "taxonomy.svg");
}

export async function savePng(session: Session, drawing: SVGSVGElement): Promise<void> {
  const { width, height, source } = standalone(session, drawing);
  const image = html("img", "", { src: `data:image/svg+xml,${encodeURIComponent(source)}` });
  await image.decode();
  const canvas = html("canvas", "", { width: width * PNG_SCALE, height: height * PNG_SCALE });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => {
    if (blob) save(blob, "taxonomy.png");
    else session.set({ error: "This picture is too large for a PNG. Save it as SVG, or zoom in first." });
  });
}

function cell(value: string | number | null): string {
  if (typeof value !== "string") return `${value ?? ""}`;
  // The apostrophe keeps a spreadsheet from reading the text as a formula.
  return `"${value.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`;
}

/** A metadata column may have the name of one of ours. */
function distinct(header: string[]): string[] {
  return header.map((name, i) => (header.indexOf(name) < i ? `${name} (metadata)` : name));
}

export async function saveCsv(session: Session): Promise<void> {
  const { selection } = session;
  const line = (cells: (string | number | null)[]) => `${cells.map(cell).join(",")}\r\n`;
  const lines = ["\ufeff"];
  session.set({ busy: "Collecting the documents…" });
  for (let start = 0; ; start += ROWS_PER_REQUEST) {
    const table = await session.lookUp("table", { selection, start, count: ROWS_PER_REQUEST });
    if (!table) break;
    lines.push(start ? "" : line(distinct(table.header)), ...table.rows.map(line));
    if (start + ROWS_PER_REQUEST < table.total) continue;
    save(new Blob(lines, { type: "text/csv" }), "documents.csv");
    break;
  }
  session.set({ busy: null });
}
