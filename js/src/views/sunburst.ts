import { arc } from "d3-shape";
import { fill, set, svg } from "../dom";
import { between, Motion, same } from "../drawing/motion";
import { RIM_PX } from "../drawing/rim";
import { type Arc, distance, Rings, type Sector } from "../drawing/rings";
import { mix } from "../drawing/theme";
import type { Look } from "../model/look";
import type { Session } from "../model/session";
import type { Topic } from "../model/topics";
import { Captions } from "./captions";
import { describe, FAMILY_KEYS, type Picture, relative } from "./picture";

interface Mark {
  arc: Arc;
  element: SVGPathElement;
  sector: Sector;
  /** Whether it has been drawn at rest, with round corners. */
  settled?: boolean;
}

const FAR_PX = 30;
/** The share of the paper's colour in a fringe that stands for news further in. */
const HINT_FADING = 0.3;
const SEEN_PX = 1.5;
const rounded = arc<Sector>().cornerRadius(3).digits(2);
/** Round corners cost most of a frame, and cannot be seen in motion. */
const sketch = arc<Sector>().digits(1);

export class Sunburst implements Picture {
  readonly role = "tree";
  readonly keys = FAMILY_KEYS;
  readonly element = svg("svg", "sunburst");
  private readonly arcs = svg("g", "", { "stroke-width": 1.25 });
  private readonly ring = svg("path", "ring", { fill: "none", "stroke-width": 2 });
  private readonly captions: Captions;
  private readonly marks = new Map<string, Mark>();
  private readonly motion = new Motion();
  private rings?: Rings;
  private highlighted?: Arc;

  constructor(
    private readonly session: Session,
    private readonly scope: string,
  ) {
    this.captions = new Captions(session, scope);
    const { centre, labels, rim } = this.captions;
    this.element.append(this.arcs, centre, this.ring, labels, rim);
  }

  draw(width: number, height: number, still: boolean): void {
    const { theme, paint } = this.session.now;
    const { captions, marks } = this;
    const rings = this.ringsOf(Math.min(width, height) / 2 - RIM_PX);
    const old = this.rings ?? rings;
    this.rings = rings;
    set(this.element, { width, height, viewBox: `${-width / 2} ${-height / 2} ${width} ${height}` });
    set(this.arcs, { stroke: theme.paper });
    set(this.ring, { stroke: theme.ink });
    const look = paint.look(rings.focus, false);
    captions.drawCentre(rings, look);
    describe(captions.centre, rings.focus, null, look, this.scope);

    const painted = rings.arcs.map((arc) => ({ arc, look: this.dress(arc, old) }));
    const targets = new Map(rings.arcs.map((arc) => [arc.key, arc.sector]));
    const journeys = [...marks.values()].map((mark) => {
      const to = targets.get(mark.arc.key) ?? rings.offstage(mark.arc);
      return { mark, from: mark.sector, to };
    });
    // Labels ride along on a small shift. On a large one they would cross, so they are written on arrival.
    const far = journeys.some(
      ({ mark: { arc }, from, to }) =>
        arc.form !== "fringe" && targets.has(arc.key) && distance(from, to) > FAR_PX,
    );
    const unmoved = journeys.every(({ from, to }) => same(from, to));
    set(this.element, { "data-moving": far ? "far" : "near" });
    captions.label(far ? [] : painted);
    fill(captions.rim);
    this.motion.run(still || unmoved, (t) => {
      if (t === 1 && far) captions.label(painted);
      for (const { mark, from, to } of journeys) {
        if (t < 1) this.move(mark, between(from, to, t), false);
        else if (targets.has(mark.arc.key)) this.move(mark, to, true);
        else this.remove(mark);
      }
      this.outline();
      if (t < 1) return;
      captions.drawRim(rings, painted, width, height);
      set(this.element, { "data-moving": false });
    });
  }

  highlight(topic: Topic | undefined): void {
    this.highlighted = topic && this.rings?.arcFor(topic);
    this.outline();
  }

  open({ id, parent, children }: Topic): void {
    if (id === this.session.now.focus) this.session.set({ focus: parent?.id ?? id });
    else this.session.set({ focus: children.length ? id : (parent?.id ?? id) });
  }

  more({ id }: Topic): void {
    // Slivers under the focus itself can get no wider: the tree lists them.
    this.session.set(id === this.session.now.focus ? { picture: "tree" } : { focus: id });
  }

  neighbour(key: string, topic: Topic | undefined): Topic | undefined {
    return relative(this.session.now, key, topic);
  }

  drawing(): SVGSVGElement {
    return this.element;
  }

  /** New colours need no new layout. */
  private ringsOf(radius: number): Rings {
    const { topics, focus } = this.session.now;
    const top = topics.get(focus) ?? topics.root;
    if (this.rings?.focus === top && this.rings.radius === radius) return this.rings;
    return new Rings(topics, top, radius, (topic, sector) => this.captions.holdsName(topic, sector));
  }

  /** Gives an arc its colour, and a mark if it had none in the `old` picture. */
  private dress(arc: Arc, old: Rings): Look {
    const { paint, theme } = this.session.now;
    const mark = this.marks.get(arc.key) ?? {
      element: this.arcs.appendChild(svg("path", "arc")),
      sector: old.offstage(arc),
    };
    this.marks.set(arc.key, { ...mark, arc });
    const { topic, slivers = null, loose, form } = arc;
    if (loose) {
      const own = paint.look(topic, false).fill;
      const dashes = { stroke: theme.line, "stroke-dasharray": "2 3", "stroke-width": 0.75 };
      const look = { fill: mix(own, theme.paper, 0.85), faded: true };
      set(mark.element, { fill: look.fill, ...dashes, "data-loose": topic.id });
      return look;
    }
    const look: Look = slivers
      ? (paint.together?.(slivers) ?? { fill: theme.faded, faded: true })
      : paint.look(topic, form === "fringe");
    const hint =
      form === "fringe" && !look.lit && look.badge && mix(look.badge.fill, theme.paper, HINT_FADING);
    set(mark.element, { fill: hint || look.fill, "data-form": form });
    describe(mark.element, topic, slivers, look, this.scope);
    return look;
  }

  private outline(): void {
    const mark = this.marks.get(this.highlighted?.key ?? "");
    set(this.ring, { d: mark && rounded(mark.sector) });
  }

  private move(mark: Mark, sector: Sector, settled: boolean): void {
    if (!same(mark.sector, sector) || (settled && !mark.settled)) {
      // In a zoom, about half of the arcs are shut at any moment.
      const seen = (sector.endAngle - sector.startAngle) * sector.outerRadius > SEEN_PX;
      set(mark.element, { d: settled ? rounded(sector) : seen && sketch(sector) });
      Object.assign(mark, { sector, settled });
    }
    this.captions.place(mark.arc, sector);
  }

  private remove({ element, arc }: Mark): void {
    element.remove();
    this.marks.delete(arc.key);
  }
}
