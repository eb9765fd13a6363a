/** Where a name goes on its arc. A label never leaves its arc, so none can collide. */

import { set, svg } from "../dom";
import type { Lettering } from "./lettering";
import { type Arc, middle, type Sector, TURN } from "./rings";

export interface Label {
  lines: string[];
  lettering: Lettering;
  direction: "upright" | "radial" | "curved";
  /** How far it is from the arc's middle: a narrow wedge has its room at the outer end. */
  outwards?: number;
  /** For a curved one, the angle by which it is clockwise of the middle. */
  onwards?: number;
}

const PADDING = 5;
const GLYPH_PX = 8;
const MOST_LINES = 4;
/** The angle from which a wedge may hold text that does not run along the radius. */
const ROOMY = 0.3;

/**
 * As much of the name as fits; `sizes` go down from one that is only for upright text. It leaves the glyph's place free, whether there
 * is one or not, so that names hold still while the colours change.
 */
export function fitName(
  sizes: Lettering[],
  { form, sector }: Pick<Arc, "form" | "sector">,
  name: string,
): Label | null {
  const smallest = sizes[sizes.length - 1];
  if (form === "band") return curved(smallest, sector, name, GLYPH_PX);
  const shorter = { ...sector, outerRadius: sector.outerRadius - GLYPH_PX };
  const along = () => fullest(...sizes.slice(1).map((size) => radial(size, shorter, name)));
  const label =
    sector.endAngle - sector.startAngle < ROOMY
      ? along()
      : (upright(sizes, shorter, name) ?? fullest(along(), curved(smallest, shorter, name, 0)));
  return label && { ...label, outwards: (label.outwards ?? 0) - GLYPH_PX / 2 };
}

/** Whether a label leaves out nothing of a name. */
export function isWhole(label: Label | null | undefined, name: string): boolean {
  return label?.lines.join("").replace(/\s/g, "") === name.replace(/\s/g, "");
}

/** Where an arc's glyph goes, if it has room for one: at a wedge's outer end, or where a band begins. */
export function glyphPlace({ form, sector }: Arc): { x: number; y: number } | null {
  const { startAngle, endAngle, innerRadius, outerRadius } = sector;
  if (form === "fringe" || (endAngle - startAngle) * outerRadius < GLYPH_PX + 2) return null;
  if (form === "wedge") return middle(sector, (outerRadius - innerRadius) / 2 - GLYPH_PX + 1);
  return middle({ ...sector, endAngle: Math.min(endAngle, startAngle + (2 * GLYPH_PX) / innerRadius) });
}

/** The label's element, for `position` to move. Curved lines follow paths, whose ids start with `id`. */
export function write(
  { lines, lettering, direction, outwards = 0 }: Label,
  sector: Sector,
  id: string,
): SVGElement {
  if (direction !== "curved") return lettering.draw(lines);
  // In the lower half the paths run the other way, so that the text is not upside down.
  const side = middle(sector).y > 0 ? 1 : -1;
  const parts = lines.flatMap((line, i) => {
    const radius =
      (sector.innerRadius + sector.outerRadius) / 2 + outwards + side * lettering.baseline(i, lines.length);
    const d = `M-1,${-side * radius}A${radius},${radius} 0 1 ${side < 0 ? 1 : 0} 1,${-side * radius}`;
    const along = svg("textPath", "", { href: `#${id}-${i}`, startOffset: "50%" }, line);
    return [svg("path", "", { id: `${id}-${i}`, d, fill: "none" }), svg("text", "", {}, along)];
  });
  return svg("g", "", { "font-size": lettering.size, "font-weight": lettering.weight }, ...parts);
}

/** Puts a label that was fitted to the sector `home` where its arc now is, and never upside down. */
export function position(
  element: SVGElement,
  { direction, outwards, onwards = 0 }: Label,
  home: Sector,
  now: Sector,
): void {
  const { angle, x, y } = middle(now, outwards);
  const degrees = ((angle + onwards) * 360) / TURN;
  const rotate = (by: number) => `rotate(${by.toFixed(1)})`;
  const shift = `translate(${x.toFixed(1)},${y.toFixed(1)})`;
  const transforms = {
    upright: shift,
    radial: `${shift} ${rotate(degrees + (degrees < 180 ? -90 : 90))}`,
    curved: rotate(degrees + (middle(home).y > 0 ? 180 : 0)),
  };
  set(element, { transform: transforms[direction] });
}

/** The first of the labels that say the most. A word that is cut short counts for little. */
function fullest(...labels: (Label | null)[]): Label | null {
  const said = (label: Label | null) => {
    const text = label?.lines.join(" ") ?? "";
    return text.length - 0.7 * (text.match(/\S*…/g)?.join("").length ?? 0);
  };
  return labels.reduce((best, label) => (said(label) > said(best) ? label : best), null);
}

/** The fullest label of one line, two lines and so on, while they fit and there is more to say. */
function inLines(text: string, fit: (lines: number) => Label): Label | null {
  let best: Label | null = null;
  for (let most = 1; most <= MOST_LINES && best?.lines.join(" ") !== text; most++) {
    const label = fit(most);
    if (label.lines.length) best = fullest(best, label);
  }
  return best;
}

function curved(lettering: Lettering, sector: Sector, text: string, indent: number): Label | null {
  const { startAngle, endAngle, innerRadius, outerRadius } = sector;
  return inLines(text, (most) => {
    const height = Math.min(most * lettering.lineHeight, outerRadius - innerRadius);
    const innermost = (innerRadius + outerRadius - height) / 2 + 2;
    const length = Math.min(endAngle - startAngle, Math.PI) * innermost - 2 * PADDING - indent;
    return {
      lines: lettering.fit(text, length, height),
      lettering,
      direction: "curved",
      onwards: indent / 2 / innermost,
    };
  });
}

/** More lines need a wider part of the wedge, and so a shorter one. */
function radial(lettering: Lettering, sector: Sector, text: string): Label | null {
  const spread = 2 * Math.tan(Math.min(sector.endAngle - sector.startAngle, Math.PI / 2) / 2);
  return inLines(text, (most) => {
    const height = most * lettering.lineHeight;
    const start = Math.max(sector.innerRadius + PADDING, height / spread);
    const lines = lettering.fit(text, sector.outerRadius - PADDING - start, height);
    return { lines, lettering, direction: "radial", outwards: (start - sector.innerRadius - PADDING) / 2 };
  });
}

function upright(sizes: Lettering[], sector: Sector, text: string): Label | null {
  const thickness = sector.outerRadius - sector.innerRadius;
  for (const lettering of sizes) {
    for (const share of [2, 1.6, 1.25, 1, 0.85, 0.7, 0.55]) {
      const lines = lettering.wrap(text, thickness * share);
      if (!lines || lines.length > MOST_LINES) continue;
      const width = Math.max(...lines.map((line) => lettering.width(line)));
      if (holds(sector, width + 8, lines.length * lettering.lineHeight + 4))
        return { lines, lettering, direction: "upright" };
    }
  }
  return null;
}

/** Whether an upright box at the sector's middle lies wholly inside it. */
function holds(sector: Sector, width: number, height: number): boolean {
  const { x, y } = middle(sector);
  const nearest = Math.hypot(Math.max(0, Math.abs(x) - width / 2), Math.max(0, Math.abs(y) - height / 2));
  if (nearest < sector.innerRadius) return false;
  return [-0.5, 0.5].every((across) =>
    [-0.5, 0.5].every((down) => {
      const [cornerX, cornerY] = [x + across * width, y + down * height];
      const angle = (Math.atan2(cornerX, -cornerY) + TURN) % TURN;
      const inside = angle >= sector.startAngle && angle <= sector.endAngle;
      return inside && Math.hypot(cornerX, cornerY) <= sector.outerRadius;
    }),
  );
}
