import { fill, set, svg } from "../dom";
import { fitLabel, type Label, turn } from "../drawing/arc-labels";
import { Lettering } from "../drawing/lettering";
import { badges, callouts } from "../drawing/rim";
import { type Arc, middle, NAMED_LEVELS, type Rings, type Sector } from "../drawing/rings";
import { inkOn } from "../drawing/theme";
import { count } from "../format";
import type { Look } from "../model/paint";
import type { Session } from "../model/session";

export interface Painted {
  arc: Arc;
  look: Look;
}

type Written = Label & { element: SVGTextElement };

/** All the sunburst's text: on the arcs, around the rim and in the centre. */
export class Captions {
  readonly labels = svg("g", "arc-labels", { "text-anchor": "middle", "aria-hidden": "true" });
  readonly rim = svg("g", "rim", { "aria-hidden": "true" });
  readonly centre = svg("g", "centre", { "text-anchor": "middle" });
  private readonly bold = [13, 11].map((size) => new Lettering(size, 600));
  private readonly plain = [12.5, 10.5].map((size) => new Lettering(size));
  private written = new Map<string, Written>();

  constructor(private readonly session: Session) {}

  /** Labels these arcs and no others. A label that reads as it did keeps its element, and so its layout. */
  label(arcs: Painted[]): void {
    const old = this.written;
    this.written = new Map();
    for (const { arc, look } of arcs) {
      const { key, topic, slivers, level, sector } = arc;
      const name = level > NAMED_LEVELS ? "" : slivers ? `${count(slivers.length)} more` : topic.name;
      const label = fitLabel(level === 1 ? this.bold : this.plain, sector, look.glyph, name);
      if (!label) continue;
      const ink = look.faded ? this.session.now.theme.muted : inkOn(look.fill);
      const kept = old.get(key);
      const same = kept?.lettering === label.lettering && kept.lines.join("\n") === label.lines.join("\n");
      if (same) old.delete(key);
      const element = same
        ? set(kept.element, { fill: ink })
        : this.labels.appendChild(label.lettering.draw(label.lines, ink));
      this.written.set(key, { ...label, element });
    }
    for (const { element } of old.values()) element.remove();
  }

  /** Puts an arc's label, if it has one, in the middle of where the arc now is. */
  place({ key }: Arc, sector: Sector): void {
    const label = this.written.get(key);
    if (!label) return;
    const { angle, x, y } = middle(sector);
    const degrees = turn(label.direction, angle);
    set(label.element, {
      transform: `translate(${x.toFixed(1)},${y.toFixed(1)}) rotate(${degrees.toFixed(1)})`,
    });
  }

  /** Names and badges, outside the rings, for the news that the arcs themselves cannot show. */
  drawRim(arcs: Painted[], width: number, height: number): void {
    const { theme, topics, paint } = this.session.now;
    const unnamed = arcs.flatMap(({ arc: { key, topic, slivers, shut, sector }, look }) => {
      const hidden = look.below
        ? (slivers ?? (shut ? topic.children : [])).flatMap((it) => topics.under(it))
        : [];
      const own = look.news && !this.written.get(key)?.named ? [topic] : [];
      const news = [...own, ...hidden.filter((it) => paint.look(it, false).news)];
      return news.map((topic) => ({ topic, sector }));
    });
    fill(this.rim, ...callouts(unnamed, width, height, this.plain[1], theme), ...badges(arcs, theme));
  }

  drawCentre({ focus, hole }: Rings, look: Look): void {
    const { theme } = this.session.now;
    const [large, medium] = this.bold;
    const lettering = large.width(focus.name) < hole * 1.6 ? large : medium;
    const lines = lettering.fit(focus.name, hole * 1.6, hole * 0.85);
    const below = (lines.length * lettering.lineHeight) / 2 + 2;
    const stroke = look.lit && look.glyph ? look.fill : "none";
    fill(
      this.centre,
      svg("circle", "", { r: Math.max(0, hole - 4), fill: theme.paper, stroke, "stroke-width": 3 }),
      set(lettering.draw(lines, theme.ink), { transform: "translate(0,-7)" }),
      " ",
      set(this.plain[1].draw([`${focus.parent ? "↑ " : ""}${count(focus.size)}`], theme.muted), {
        transform: `translate(0,${below})`,
      }),
    );
  }
}
