import { fill, set, svg } from "../dom";
import { fitName, glyphPlace, isWhole, type Label, position, write } from "../drawing/arc-labels";
import { Lettering } from "../drawing/lettering";
import { same } from "../drawing/motion";
import { badges, callouts } from "../drawing/rim";
import type { Arc, Rings, Sector } from "../drawing/rings";
import { inkOn } from "../drawing/theme";
import { count } from "../format";
import type { Look } from "../model/look";
import type { Session } from "../model/session";
import type { Topic } from "../model/topics";
import { VERDICTS } from "../protocol";

export interface Painted {
  arc: Arc;
  look: Look;
}

interface Written {
  arc: Arc;
  name: string;
  label: Label | null;
  element: SVGElement | null;
}

/** All the sunburst's text: on the arcs, around the rim and in the centre. */
export class Captions {
  readonly labels = svg("g", "arc-labels", { "text-anchor": "middle", "aria-hidden": "true" });
  readonly rim = svg("g", "rim", { "aria-hidden": "true" });
  readonly centre = svg("g", "centre", { "text-anchor": "middle" });
  private readonly bold = [13, 11, 10].map((size) => new Lettering(size, 600));
  private readonly plain = [12.5, 10.5].map((size) => new Lettering(size));
  private written = new Map<string, Written>();

  constructor(
    private readonly session: Session,
    private readonly scope: string,
  ) {}

  /** Labels these arcs and no others. One that is where it was keeps its label, so recolouring is quick. */
  label(arcs: Painted[]): void {
    const old = this.written;
    this.written = new Map();
    for (const { arc, look } of arcs) {
      if (arc.form === "fringe") continue;
      const [name, kept] = [nameOf(arc), old.get(arc.key)];
      const still = kept?.name === name && kept.arc.level === arc.level && same(kept.arc.sector, arc.sector);
      if (still) old.delete(arc.key);
      const written = still ? kept : this.write(arc, name);
      if (written.element) set(written.element, { fill: this.ink(look) });
      this.written.set(arc.key, written);
    }
    for (const { element } of old.values()) element?.remove();
  }

  holdsName({ name }: Topic, sector: Sector): boolean {
    return isWhole(fitName(this.bold, { form: "wedge", sector }, name), name);
  }

  /** Moves an arc's label, if it has one, to where the arc now is. */
  place(arc: Arc, sector: Sector): void {
    const { element, label } = this.written.get(arc.key) ?? {};
    if (element && label) position(element, label, arc.sector, sector);
  }

  /** The glyphs; and outside the rings, names and badges for what matters and has no room in them. */
  drawRim(rings: Rings, arcs: Painted[], width: number, height: number): void {
    const { theme, paint } = this.session.now;
    const news = paint.news ?? [];
    const main = rings.arcs
      .filter((arc) => arc.level === 1 && !arc.slivers && !arc.loose)
      .map((arc) => arc.topic);
    const unnamed = [...new Set([...news, ...main.sort((a, b) => b.size - a.size)])].flatMap((topic) => {
      const arc = rings.arcFor(topic);
      const named = isWhole(this.written.get(`${topic.id}`)?.label, topic.name);
      if (!arc || named) return [];
      const { glyph, lit } = paint.look(topic, false);
      const name = glyph && news.includes(topic) ? `${glyph}\u00a0${topic.name}` : topic.name;
      const standsOut = VERDICTS.some((verdict) => verdict === lit);
      return [{ name, sector: arc.sector, lettering: standsOut ? this.bold[1] : this.plain[1] }];
    });
    fill(this.rim, ...this.glyphs(arcs), ...callouts(unnamed, width, height, theme), ...badges(arcs, theme));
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

  private write(arc: Arc, name: string): Written {
    const label = fitName(arc.level === 1 && !arc.loose ? this.bold : this.plain, arc, name);
    const element =
      label && this.labels.appendChild(write(label, arc.sector, `${this.scope}-along-${arc.key}`));
    return { arc, name, label, element };
  }

  /** One element for each ink, with a place for each letter: a hundred would take a frame to lay out. */
  private glyphs(arcs: Painted[]): SVGElement[] {
    const placed = arcs.flatMap(({ arc, look }) => {
      const place = look.glyph && glyphPlace(arc);
      return place ? { ...place, glyph: look.glyph, fill: this.ink(look) } : [];
    });
    return [...new Set(placed.map(({ fill }) => fill))].map((fill) => {
      const own = placed.filter((glyph) => glyph.fill === fill);
      const [x, y] = [own.map(({ x }) => x.toFixed(1)), own.map(({ y }) => (y + 3.7).toFixed(1))];
      const attributes = { x: x.join(" "), y: y.join(" "), fill, "font-size": 10.5, "text-anchor": "middle" };
      return svg("text", "glyphs", attributes, own.map(({ glyph }) => glyph).join(""));
    });
  }

  private ink({ faded, fill }: Look): string {
    return faded ? this.session.now.theme.muted : inkOn(fill);
  }
}

function nameOf({ topic, slivers, loose }: Arc): string {
  if (loose) return `${count(topic.own)}, in no subtopic`;
  return slivers ? `${count(slivers.length)} more` : topic.name;
}
