/** What lies outside the sunburst's rings, so that a small topic's highlight is not missed. */

import { set, svg } from "../dom";
import type { Look } from "../model/look";
import { byRank } from "../model/operators";
import { dot } from "./dot";
import type { Lettering } from "./lettering";
import { type Arc, middle, type Sector } from "./rings";
import type { Theme } from "./theme";

export const RIM_PX = 14;
const MOST_CALLOUTS = 9;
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

/** The first few of these names, beside the rings on a leader line. Those without room are left out. */
export function callouts(
  arcs: Pick<Arc, "topic" | "sector">[],
  width: number,
  height: number,
  lettering: Lettering,
  theme: Theme,
) {
  const radius = Math.min(width, height) / 2;
  const ends = arcs
    .slice(0, MOST_CALLOUTS)
    .map((arc) => ({ arc, ...at(arc.sector, radius) }))
    .sort((a, b) => a.y - b.y);
  const free = new Map<number, number>();
  return ends.flatMap(({ arc, ...end }) => {
    const side = end.x < 0 ? -1 : 1;
    for (const most of [1, 2, 3]) {
      const half = (most * lettering.lineHeight) / 2 + 2;
      const y = Math.max(Math.min(end.y, height / 2 - half), (free.get(side) ?? -height / 2) + half);
      const x = Math.max(Math.abs(end.x), Math.sqrt(radius ** 2 - Math.max(0, Math.abs(y) - half) ** 2)) + 5;
      const room = width / 2 - x - 3;
      if (y + half > height / 2 || y - end.y > 60) break;
      if (most < 3 && (lettering.wrap(arc.topic.name, room)?.length ?? 4) > most) continue;
      const lines = lettering.fit(arc.topic.name, room, 2 * half);
      if (!lines.length) break;
      free.set(side, y + half);
      const start = at(arc.sector, arc.sector.outerRadius);
      const place = {
        transform: `translate(${side * (x + 3)},${y})`,
        "text-anchor": side < 0 ? "end" : "start",
      };
      const d = `M${start.x},${start.y}L${end.x * 0.98},${end.y * 0.98} ${side * x},${y}`;
      return [
        svg("path", "", { d, fill: "none", stroke: theme.muted, "stroke-width": 0.75 }),
        set(lettering.draw(lines, theme.ink), place),
      ];
    }
    return [];
  });
}
