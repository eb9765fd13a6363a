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

/** As shares of the radius. The main topics always have a wide ring, and no wedge is shorter than `wedge`. */
const SHARES = { hole: 0.175, main: 0.5, wedge: 0.28 };
const FRINGE_PX = 9;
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
  private readonly band: number;
  private readonly perDocument: number;
  /** The topics whose children get wedges or bands. */
  private readonly opened = new Set<Topic>();

  constructor(
    readonly topics: Topics,
    readonly focus: Topic,
    private readonly radius: number,
  ) {
    this.hole = SHARES.hole * radius;
    this.edge = radius - FRINGE_PX;
    this.perDocument = TURN / Math.max(1, focus.size);
    const room = this.edge - (SHARES.main + SHARES.wedge) * radius;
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

  /** Opens a topic, and those below it whose children's documents are mostly in ones that could be named. */
  private open(topic: Topic, levels: number): number {
    this.opened.add(topic);
    const nameable = ({ size }: Topic) => size * this.perDocument * 0.75 * this.radius >= NAMED_PX;
    const worthwhile = ({ children, size, own }: Topic) => {
      const named = children.filter(nameable).reduce((sum, child) => sum + child.size, 0);
      return levels > 1 && named > (size - own) / 2;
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
    const thin = parent.children.filter(({ size }) => size * this.perDocument * end < SLIVER_PX[form]);
    const slivers = new Set(thin.length > 1 ? thin : []);
    for (const topic of parent.children) {
      if (slivers.has(topic)) continue;
      const opened = this.opened.has(topic);
      const band = opened && level > 1;
      const sector = next(
        topic.size,
        band ? innerRadius + this.band : opened ? SHARES.main * this.radius : end,
      );
      this.arcs.push({ key: `${topic.id}`, topic, level, form: band ? "band" : form, sector });
      if (!fringe && topic.children.length)
        this.place(topic, sector.startAngle, sector.outerRadius, level + 1);
    }
    if (slivers.size) {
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
