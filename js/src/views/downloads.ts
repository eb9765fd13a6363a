/** Files made in the browser: the picture with its legend, and the selection as a table. */

import { html } from "../dom";
import type { Session } from "../model/session";
import { standalone } from "./standalone";

const ROWS_PER_REQUEST = 2000;
const PNG_SCALE = 2;

function save(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  html("a", "", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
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
