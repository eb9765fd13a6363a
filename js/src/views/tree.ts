import { fill, set, svg } from "../dom";
import { layOut, type Row } from "../drawing/columns";
import { dot } from "../drawing/dot";
import { Lettering } from "../drawing/lettering";
import { between, Motion } from "../drawing/motion";
import { count } from "../format";
import type { Session } from "../model/session";
import { contains, path, type Topic } from "../model/topics";
import { describe, FAMILY_KEYS, keepInSight, type Picture, relative } from "./picture";

type Point = { x: number; y: number };

interface Mark {
  row: Row;
  element: SVGGElement;
  link: SVGPathElement;
  at: Point;
  /** Where the label ends, and the links to its children begin. */
  width: number;
}

const ROW_PX = { least: 24, most: 40 };
const COLUMN_PX = 250;
/** The top node has a row of its own, so its children need only be indented. */
const FIRST_COLUMN_PX = 40;
const TOP_PX = 14;
const PAGE = 20;
const SHORT_PAGE = 8;

export class Tree implements Picture {
  readonly role = "tree";
  readonly keys = FAMILY_KEYS;
  readonly element = svg("svg", "tree");
  private readonly links = svg("g", "", { fill: "none", "stroke-width": 1.25 });
  private readonly nodes = svg("g", "", { "font-size": 12 });
  private readonly lettering = new Lettering(12);
  private readonly marks = new Map<string, Mark>();
  private readonly motion = new Motion();
  /** What the user opened or shut, and how many children of each topic she asked to see. */
  private readonly toggled = new Map<number, boolean>();
  private readonly listed = new Map<number, number>();
  private size: [width: number, height: number] = [0, 0];
  private levels = 1;
  private highlighted?: Topic;
  private wanted?: Topic;

  constructor(
    private readonly session: Session,
    private readonly scope: string,
  ) {
    this.element.append(this.links, this.nodes);
  }

  draw(width: number, height: number, still: boolean): void {
    this.size = [width, height];
    this.levels = Math.max(1, Math.floor((width - FIRST_COLUMN_PX) / COLUMN_PX));
    const { rows, height: length } = this.arrange(height);
    const deepest = Math.max(1, ...rows.map(({ level }) => level));
    const column = Math.min((width - FIRST_COLUMN_PX + 12) / deepest, deepest > 1 ? 1.3 * COLUMN_PX : width);
    const pitch = Math.max(ROW_PX.least, Math.min(ROW_PX.most, height / length));
    const top = Math.max(0, (height - pitch * length) / 2) + pitch / 2;
    const targets = new Map<string, Point>();
    set(this.element, { width, height: Math.floor(Math.max(height, pitch * length)) });
    set(this.links, { stroke: this.session.now.theme.line });

    for (const row of rows) {
      const at = {
        x: row.level ? FIRST_COLUMN_PX + (row.level - 1) * column : TOP_PX,
        y: top + row.position * pitch,
      };
      targets.set(row.key, at);
      const mark = this.marks.get(row.key) ?? {
        element: this.nodes.appendChild(svg("g", "row")),
        link: this.links.appendChild(svg("path")),
        at: this.marks.get(row.parent?.key ?? "")?.at ?? at,
      };
      const room = row.level ? column - (row.open ? 32 : 16) : width - 2 * TOP_PX;
      this.marks.set(row.key, { ...mark, row, width: this.dress(mark.element, row, room) });
    }
    for (const [key, { element, link }] of this.marks) {
      if (targets.has(key)) continue;
      element.remove();
      link.remove();
      this.marks.delete(key);
    }
    const journeys = [...this.marks.values()].map((mark) => ({ mark, from: mark.at }));
    set(this.element, { "data-moving": true });
    this.motion.run(still, (t) => {
      for (const { mark, from } of journeys) mark.at = between(from, targets.get(mark.row.key) as Point, t);
      for (const { mark } of journeys) this.move(mark);
      set(this.element, { "data-moving": t < 1 });
      if (t === 1) this.scrollToWanted();
    });
    this.outline();
  }

  highlight(topic: Topic | undefined, wanted: Topic | undefined): void {
    const changed = wanted?.id !== this.wanted?.id;
    this.highlighted = topic;
    this.wanted = wanted;
    if (changed && wanted && !this.marks.has(`${wanted.id}`)) this.unfoldTo(wanted);
    else if (changed) this.scrollToWanted();
    this.outline();
  }

  open(topic: Topic): void {
    const row = this.marks.get(`${topic.id}`)?.row;
    if (!row || !topic.children.length) return;
    if (row.level === 0) {
      this.session.set({ focus: topic.parent?.id ?? topic.id });
      return;
    }
    this.toggled.set(topic.id, !row.open);
    // With no column left for the children, the whole tree shifts one level.
    if (row.level === this.levels) this.session.set({ focus: path(topic)[topic.depth - row.level + 1].id });
    else this.draw(...this.size, false);
  }

  more({ id }: Topic): void {
    this.listed.set(id, 2 * (this.listed.get(id) ?? PAGE) + PAGE);
    this.draw(...this.size, false);
  }

  neighbour(key: string, topic: Topic | undefined): Topic | undefined {
    return relative(this.session.now, key, topic);
  }

  drawing(): SVGSVGElement {
    return this.element;
  }

  /** Opens as many levels as need little scrolling, then what the user opened. */
  private arrange(height: number) {
    const { topics, focus, paint, cursor, only } = this.session.now;
    const top = topics.get(focus) ?? topics.root;
    const priority = (topic: Topic) => {
      if (this.wanted && contains(topic, this.wanted)) return Number.MAX_SAFE_INTEGER;
      if (paint.look(topic, true).faded) return topic.size;
      // What the user asked to see comes first. A whole batch may light hundreds of specks.
      return paint.hits || only || cursor !== null ? topic.size + topics.root.size : 3 * topic.size;
    };
    const down = (depth: number, page: number, toggled = new Map<number, boolean>()) =>
      layOut(top, {
        isOpen: ({ id }, level) => level === 0 || (level < this.levels && (toggled.get(id) ?? level < depth)),
        most: ({ id }) => this.listed.get(id) ?? page,
        priority,
      });
    for (let depth = this.levels; depth > 1; depth--) {
      const page = [PAGE, SHORT_PAGE].find((page) => down(depth, page).height * ROW_PX.least <= 4 * height);
      if (page) return down(depth, page, this.toggled);
    }
    return down(1, PAGE, this.toggled);
  }

  private dress(element: SVGGElement, { topic, hidden, open }: Row, room: number): number {
    const { paint, theme } = this.session.now;
    const look = hidden
      ? (paint.together?.(hidden) ?? { fill: theme.faded, faded: true })
      : paint.look(topic, !open);
    const shut = !!hidden || (!open && topic.children.length > 0);
    const total = (of: (topic: Topic) => number) => (hidden ?? [topic]).reduce((sum, it) => sum + of(it), 0);
    const hits = paint.hits ? total(paint.hits) : 0;
    const size = `${hits ? `${count(hits)} of ` : ""}${count(total(({ size }) => size))}${shut ? " ›" : ""}`;
    const badge = look.below ? look.badge : undefined;
    const sizeWidth = this.lettering.width(size);
    const name = this.lettering.cut(
      hidden ? `${count(hidden.length)} more` : topic.name,
      room - sizeWidth - (badge ? 40 : 26),
    );
    const sizeAt = 20 + this.lettering.width(name);
    const width = sizeAt + sizeWidth + 6;
    fill(
      element,
      svg("rect", "row-back", {
        x: -11,
        y: -11,
        width: width + (badge ? 23 : 11),
        height: 22,
        rx: 11,
        fill: theme.paper,
      }),
      dot(look, 0, 0, 7.5, look.faded ? theme.line : theme.paper),
      badge && dot(badge, width + 2, 0, 6.5, theme.paper),
      svg("text", "", { x: 14, y: 4.2, fill: look.faded ? theme.muted : theme.ink }, name),
      " ",
      svg("text", "", { x: sizeAt, y: 4.2, fill: hits ? theme.ink : theme.muted }, size),
    );
    describe(element, topic, hidden, look, this.scope);
    set(element, { "aria-expanded": !hidden && topic.children.length > 0 && `${open}` });
    return width;
  }

  private move({ row, element, link, at }: Mark): void {
    set(element, { transform: `translate(${at.x},${at.y})` });
    const parent = this.marks.get(row.parent?.key ?? "");
    if (!parent) {
      set(link, { d: null });
      return;
    }
    if (!parent.row.level) {
      set(link, { d: `M${parent.at.x},${parent.at.y}V${at.y - 8}q0,8 8,8H${at.x - 9}` });
      return;
    }
    // Bending only beside the children keeps the links clear of the labels in the parent's column.
    const [start, end] = [parent.at.x + parent.width, at.x - 9];
    const bend = end - 14;
    const radius = Math.min(8, Math.abs(at.y - parent.at.y) / 2) * Math.sign(at.y - parent.at.y);
    const corner = Math.abs(radius);
    const d = `M${Math.min(start, bend - corner)},${parent.at.y}H${bend - corner}q${corner},0 ${corner},${radius}`;
    set(link, { d: `${d}V${at.y - radius}q0,${radius} ${corner},${radius}H${end}` });
  }

  private outline(): void {
    for (const { row, element } of this.marks.values()) {
      const chosen = !row.hidden && row.topic.id === this.highlighted?.id;
      set(element.firstElementChild as Element, { stroke: chosen && this.session.now.theme.ink });
    }
  }

  private unfoldTo(topic: Topic): void {
    const { topics, focus } = this.session.now;
    const above = path(topic).slice(0, -1);
    for (const { id } of above) this.toggled.set(id, true);
    // With too few columns to reach it, the whole tree shifts.
    const highest = above.at(-this.levels);
    if (highest && highest.depth > (topics.get(focus)?.depth ?? 0)) this.session.set({ focus: highest.id });
    else this.draw(...this.size, false);
  }

  private scrollToWanted(): void {
    const mark = this.marks.get(`${this.wanted?.id}`);
    if (mark) keepInSight(mark.element);
  }
}
