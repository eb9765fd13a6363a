/** What lies outside the sunburst's rings, so that a small topic's highlight is not missed. */

import { set, svg } from "../dom";
import type { Look } from "../model/look";
import { byRank } from "../model/operators";
import { dot } from "./dot";
import type { Lettering } from "./lettering";
import { type Arc, FRINGE_PX, middle, type Sector } from "./rings";
import type { Theme } from "./theme";

export const RIM_PX = 14;
const MOST_CALLOUTS = 9;
/** How far from its arc a callout is tried: 0, 6, −6, 12, −12 and so on. */
const SHIFTS_PX = Array.from({ length: 36 }, (_, i) => [6 * i, -6 * i]).flat();
/** Past this many, the weaker operators go without badges. */
const MOST_BADGES = 20;

function at(sector: Sector, radius: number) {
  return middle({ ...sector, innerRadius: radius, outerRadius: radius });
}

/** A badge for each highlight that is out of sight or too thin; the strongest first, and none on another. */
export function badges(marks: { arc: Arc; look: Look }[], theme: Theme): SVGElement[] {
  const wanted = marks.flatMap(({ arc: { topic, slivers, form, sector }, look: { badge, below } }) => {
    const edge = slivers || form === "fringe" || !topic.children.length;
    const thin = form === "fringe" || (sector.endAngle - sector.startAngle) * sector.outerRadius < RIM_PX - 4;
    return badge && edge && (below || thin)
      ? [{ ...badge, ...at(sector, sector.outerRadius + RIM_PX / 2) }]
      : [];
  });
  const placed: typeof wanted = [];
  wanted.sort((a, b) => byRank(a.operator, b.operator));
  const crowding = wanted[MOST_BADGES]?.operator;
  for (const next of wanted) {
    if (next.operator === crowding && crowding !== wanted[0].operator) break;
    if (placed.every(({ x, y }) => Math.hypot(x - next.x, y - next.y) >= RIM_PX)) placed.push(next);
  }
  return placed.map((badge) => dot(badge, badge.x, badge.y, RIM_PX / 2 - 0.5, theme.paper));
}

export interface Callout {
  name: string;
  sector: Sector;
  lettering: Lettering;
}

/** Where a callout is written: its lines begin at `x` on its side of the rings, and fill `top` to `bottom`. */
interface Spot {
  lines: string[];
  side: number;
  x: number;
  top: number;
  bottom: number;
}

/** The first few of these names, whole, beside the rings on a leader line. Those without room are left out. */
export function callouts(wanted: Callout[], width: number, height: number, theme: Theme): SVGElement[] {
  const radius = Math.min(width, height) / 2;
  const taken: Spot[] = [];
  // The bold ones choose first. Then from the poles on, so that each gives way along the rim and no lines cross.
  const fromEquator = ({ sector }: Callout) => Math.abs(at(sector, radius).y);
  const inTurn = wanted
    .slice(0, MOST_CALLOUTS)
    .sort((a, b) => b.lettering.weight - a.lettering.weight || fromEquator(b) - fromEquator(a));
  return inTurn.flatMap((callout) => {
    const spot = spotFor(callout, width, height, taken);
    if (!spot) return [];
    taken.push(spot);
    const { lines, side, x, top, bottom } = spot;
    const { sector, lettering } = callout;
    const y = (top + bottom) / 2;
    const [start, rim] = [at(sector, radius - RIM_PX - FRINGE_PX), at(sector, radius - 2)];
    // Towards a corner the line comes from above or below, and must stop short of the letters.
    const end = Math.abs(rim.x) < x ? [side * (x - 3), y] : [side * (x + 10), y < rim.y ? bottom : top];
    const d = `M${start.x},${start.y}L${rim.x},${rim.y} ${end.join()}`;
    const place = { transform: `translate(${side * x},${y})`, "text-anchor": side < 0 ? "end" : "start" };
    return [
      svg("path", "", { d, fill: "none", stroke: theme.muted, "stroke-width": 0.75 }),
      set(lettering.draw(lines, theme.ink), place),
    ];
  });
}

/** The free spot that is nearest to the arc. A narrow picture has room only towards its corners. */
function spotFor({ name, sector, lettering }: Callout, width: number, height: number, taken: Spot[]) {
  const radius = Math.min(width, height) / 2;
  const end = at(sector, radius);
  const side = end.x < 0 ? -1 : 1;
  for (const shift of SHIFTS_PX) {
    for (const most of [1, 2, 3]) {
      const half = (most * lettering.lineHeight) / 2 + 2;
      const y = Math.max(half - height / 2, Math.min(height / 2 - half, end.y + shift));
      const [top, bottom] = [y - half, y + half];
      if (taken.some((spot) => spot.side === side && spot.top < bottom && top < spot.bottom)) break;
      const nearest = Math.min(radius, Math.max(0, Math.abs(y) - half));
      const x = Math.sqrt(radius ** 2 - nearest ** 2) + 12;
      const room = width / 2 - x;
      const lines = lettering.width(name) < most * room ? lettering.wrap(name, room) : null;
      if (lines && lines.length <= most) return { lines, side, x, top, bottom };
    }
  }
  return undefined;
}
