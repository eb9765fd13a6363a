/**
 * The sunburst's geometry: which arcs can be seen from a focus, and where.
 *
 * The room goes to the finest topics that are wide enough to be named: each is a wedge that reaches the edge.
 * Their ancestors are narrow bands inside, and their own children a thin fringe outside.
 */

import { contains, type Topic, type Topics } from "../model/topics";

export const TURN = 2 * Math.PI;

export interface Sector {
  startAngle: number;
  endAngle: number;
  innerRadius: number;
  outerRadius: number;
}

export interface Arc {
  key: string;
  /** The arc's topic, or the parent of what it stands for. */
  topic: Topic;
  /** Siblings that are too thin to draw one by one. */
  slivers?: Topic[];
  /** Set where it stands for the documents that sit at the topic itself, in none of its children. */
  loose?: true;
  level: number;
  /** A fringe's descendants are out of sight. */
  form: "wedge" | "band" | "fringe";
  sector: Sector;
}

/** Whether a sector has room for the whole of a main topic's name. */
type Holds = (topic: Topic, sector: Sector) => boolean;

/** As shares of the radius. The main topics' ring ends at the first of `main` that holds their names best. */
const SHARES = { hole: 0.15, main: [0.48, 0.54, 0.6], wedge: 0.3 };
/** A main topic with under this share of the documents gives up its subtopics' room for its own name. */
const MINOR = 0.1;
export const FRINGE_PX = 9;
const BAND_PX = { least: 14, most: 22 };
const MOST_BANDS = 3;
/** A wedge has room for a name if it is this wide, halfway along. */
const NAMED_PX = 13;
/** Narrower arcs are merged. */
const SLIVER_PX = { wedge: 6, fringe: 8 };

export class Rings {
  readonly arcs: Arc[] = [];
  readonly hole: number;
  private readonly edge: number;
  /** Where the main topics' ring ends. */
  private readonly main: number;
  private readonly band: number;
  /** The main topics whose names need a wedge that reaches the edge. */
  private readonly cramped: Topic[];
  private readonly perDocument: number;
  /** The topics whose children get wedges or bands. */
  private readonly opened = new Set<Topic>();

  constructor(
    readonly topics: Topics,
    readonly focus: Topic,
    readonly radius: number,
    holds: Holds,
  ) {
    this.hole = SHARES.hole * radius;
    this.edge = radius - FRINGE_PX;
    this.perDocument = TURN / Math.max(1, focus.size);
    const { end, cramped } = this.mainRing(holds);
    this.main = end;
    this.cramped = cramped.filter(({ size }) => size < MINOR * focus.size);
    const room = this.edge - end - SHARES.wedge * radius;
    const most = Math.max(0, Math.min(MOST_BANDS, Math.floor(room / BAND_PX.least)));
    const bands = this.open(focus, most + 2) - 2;
    this.band = Math.min(BAND_PX.most, room / Math.max(1, bands));
    this.place(focus, 0, this.hole, 1);
  }

  /** A topic's own arc, or the one that stands for it while it is out of sight. */
  arcFor(topic: Topic): Arc | undefined {
    return this.arcs.findLast(
      (arc) => !arc.loose && (arc.slivers ?? [arc.topic]).some((shown) => contains(shown, topic)),
    );
  }

  /** Where an arc of another picture lies in this one, which does not draw it: shut, in the right direction. */
  offstage({ topic: { id }, sector, slivers, loose }: Arc): Sector {
    const topic = this.topics.get(id);
    const shut = (angle: number) => ({ ...sector, startAngle: angle, endAngle: angle });
    if (topic && contains(topic, this.focus) && !slivers && !loose) {
      return {
        startAngle: 0,
        endAngle: TURN,
        innerRadius: 0,
        outerRadius: topic === this.focus ? this.hole : 0,
      };
    }
    if (topic && !contains(this.focus, topic)) return shut(topic.first < this.focus.first ? 0 : TURN);
    return shut((sector.startAngle + sector.endAngle) / 2);
  }

  /** The narrowest ring that leaves the fewest main topics without their whole names, and those topics. */
  private mainRing(holds: Holds): { end: number; cramped: Topic[] } {
    const slivers = this.sliversOf(this.focus, this.edge, SLIVER_PX.wedge);
    let endAngle = 0;
    const wedges = this.focus.children
      .filter((topic) => !slivers.has(topic))
      .map((topic) => {
        const startAngle = endAngle;
        endAngle += topic.size * this.perDocument;
        return { topic, startAngle, endAngle, innerRadius: this.hole };
      });
    // Leaves reach the edge anyway.
    let left = wedges.filter(({ topic }) => topic.children.length);
    let end = SHARES.main[0] * this.radius;
    for (const outerRadius of SHARES.main.map((share) => share * this.radius)) {
      const still = left.filter(({ topic, ...wedge }) => !holds(topic, { ...wedge, outerRadius }));
      if (still.length < left.length) end = outerRadius;
      left = still;
    }
    return { end, cramped: left.map(({ topic }) => topic) };
  }

  private sliversOf({ children }: Topic, radius: number, leastWidth: number): Set<Topic> {
    const thin = children.filter(({ size }) => size * this.perDocument * radius < leastWidth);
    return new Set(thin.length > 1 ? thin : []);
  }

  /** Opens a topic, and those below it whose children's documents are mostly in ones that could be named. */
  private open(topic: Topic, levels: number): number {
    this.opened.add(topic);
    const nameable = ({ size }: Topic) => size * this.perDocument * 0.75 * this.radius >= NAMED_PX;
    const worthwhile = (child: Topic) => {
      const { children, size, own } = child;
      const named = children.filter(nameable).reduce((sum, it) => sum + it.size, 0);
      return levels > 1 && !this.cramped.includes(child) && named > (size - own) / 2;
    };
    return 1 + Math.max(0, ...topic.children.filter(worthwhile).map((child) => this.open(child, levels - 1)));
  }

  private place(parent: Topic, start: number, innerRadius: number, level: number): void {
    const fringe = !this.opened.has(parent);
    const [form, end] = fringe ? (["fringe", this.radius] as const) : (["wedge", this.edge] as const);
    const next = (size: number, outerRadius: number): Sector => {
      const startAngle = start;
      start += size * this.perDocument;
      return { startAngle, endAngle: start, innerRadius, outerRadius };
    };
    const slivers = this.sliversOf(parent, end, SLIVER_PX[form]);
    for (const topic of parent.children) {
      if (slivers.has(topic)) continue;
      const opened = this.opened.has(topic);
      const band = opened && level > 1;
      const sector = next(topic.size, band ? innerRadius + this.band : opened ? this.main : end);
      this.arcs.push({ key: `${topic.id}`, topic, level, form: band ? "band" : form, sector });
      if (!fringe && topic.children.length)
        this.place(topic, sector.startAngle, sector.outerRadius, level + 1);
    }
    if (slivers.size) {
      const thin = [...slivers];
      const size = thin.reduce((sum, topic) => sum + topic.size, 0);
      this.arcs.push({
        key: `more-${parent.id}`,
        topic: parent,
        slivers: thin,
        level,
        form,
        sector: next(size, end),
      });
    }
    if (parent.own && parent.children.length && !fringe) {
      this.arcs.push({
        key: `own-${parent.id}`,
        topic: parent,
        loose: true,
        level,
        form,
        sector: next(parent.own, end),
      });
    }
  }
}

/** The point halfway round a sector: halfway along it too, or `outwards` from there. */
export function middle({ startAngle, endAngle, innerRadius, outerRadius }: Sector, outwards = 0) {
  const angle = (startAngle + endAngle) / 2;
  const radius = (innerRadius + outerRadius) / 2 + outwards;
  return { angle, x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
}

export function distance(from: Sector, to: Sector): number {
  const [a, b] = [middle(from), middle(to)];
  return Math.hypot(a.x - b.x, a.y - b.y);
}
