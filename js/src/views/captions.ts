import { fill, set, svg } from "../dom";
import { fitGlyph, fitName, type Label, position, write } from "../drawing/arc-labels";
import { Lettering } from "../drawing/lettering";
import { badges, callouts } from "../drawing/rim";
import type { Arc, Rings, Sector } from "../drawing/rings";
import { inkOn } from "../drawing/theme";
import { count } from "../format";
import type { Look } from "../model/paint";
import type { Session } from "../model/session";

export interface Painted {
  arc: Arc;
  look: Look;
}

interface Written {
  label: Label;
  /** False for a glyph alone, and for a name that is cut short. */
  named: boolean;
  element: SVGElement;
}

/** All the sunburst's text: on the arcs, around the rim and in the centre. */
export class Captions {
  readonly labels = svg("g", "arc-labels", { "text-anchor": "middle", "aria-hidden": "true" });
  readonly rim = svg("g", "rim", { "aria-hidden": "true" });
  readonly centre = svg("g", "centre", { "text-anchor": "middle" });
  private readonly bold = [13, 11].map((size) => new Lettering(size, 600));
  private readonly plain = [12.5, 10.5].map((size) => new Lettering(size));
  private written = new Map<string, Written>();

  constructor(
    private readonly session: Session,
    private readonly scope: string,
  ) {}

  /** Labels these arcs and no others. A label that reads as it did keeps its element, and so its layout. */
  label(arcs: Painted[]): void {
    const old = this.written;
    this.written = new Map();
    for (const { arc, look } of arcs) {
      if (arc.form === "fringe") continue;
      const name = fitName(
        arc.level === 1 && !arc.loose ? this.bold : this.plain,
        arc,
        look.glyph,
        nameOf(arc),
      );
      const label = name ?? (look.glyph && fitGlyph(this.plain[1], arc.sector, look.glyph));
      if (!label) continue;
      const kept = old.get(arc.key);
      const element =
        kept && readsAlike(kept.label, label) && old.delete(arc.key)
          ? kept.element
          : this.labels.appendChild(write(label, arc.sector, `${this.scope}-along-${arc.key}`));
      set(element, { fill: look.faded ? this.session.now.theme.muted : inkOn(look.fill) });
      this.written.set(arc.key, { label, named: !!name && !name.lines.join("").includes("…"), element });
    }
    for (const { element } of old.values()) element.remove();
  }

  /** Moves an arc's label, if it has one, to where the arc now is. */
  place(arc: Arc, sector: Sector): void {
    const written = this.written.get(arc.key);
    if (written) position(written.element, written.label, arc.sector, sector);
  }

  /** Names and badges, outside the rings, for the news that the arcs themselves cannot show. */
  drawRim(rings: Rings, arcs: Painted[], width: number, height: number): void {
    const { theme, paint } = this.session.now;
    const unnamed = (paint.news ?? []).flatMap((topic) => {
      const arc = rings.arcFor(topic);
      const named = arc?.topic === topic && this.written.get(arc.key)?.named;
      return arc && !named ? [{ topic, sector: arc.sector }] : [];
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

function nameOf({ topic, slivers, loose }: Arc): string {
  if (loose) return `${count(topic.own)}, in no subtopic`;
  return slivers ? `${count(slivers.length)} more` : topic.name;
}

/** A curved label also depends on where it is, so it is always written afresh. */
function readsAlike(a: Label, b: Label): boolean {
  const straight = a.direction !== "curved" && b.direction !== "curved";
  return straight && a.lettering === b.lettering && a.lines.join("\n") === b.lines.join("\n");
}
