import { fill, html, refill, set } from "../dom";
import { type Line, linesOf, type Order } from "../model/outline";
import type { Session } from "../model/session";
import { type Share, sharesOf } from "../model/shares";
import { path, type Topic } from "../model/topics";
import type { Scene } from "../protocol";
import { icon } from "./controls";
import { cellsOf, drawing, hasHistory, row } from "./outline-rows";
import { keepInSight, type Picture } from "./picture";

/** So many of a topic's children are listed at a time. */
const PAGE = 50;
/** It opens on as many levels as fit in so many lines, and at least on the main topics. */
const FIRST_LINES = 18;

/** The topics as an indented table of whole names. */
export class Outline implements Picture {
  readonly role = "treegrid";
  readonly keys = "Up and down for the lines, right to unfold, left to fold.";
  private readonly head = html("div", "outline-head", { role: "row" });
  private readonly body = html("div", "", { role: "rowgroup" });
  readonly element = html("div", "outline", {}, this.head, this.body);
  private order: Order = { by: "size", reversed: false };
  /** What the user opened or shut, and how many children of each topic she asked to see. */
  private readonly toggled = new Map<number, boolean>();
  private readonly listed = new Map<number, number>();
  /** Set once she has unfolded or folded everything. */
  private allOpen?: boolean;
  private readonly curves = new WeakMap<Scene, Map<number, Share[]>>();
  private lines: Line[] = [];
  private wanted?: number;

  constructor(
    private readonly session: Session,
    private readonly scope: string,
    /** It also redraws of its own accord, and then the stage has to mark the selection again. */
    private readonly drawn: () => void,
  ) {}

  draw(): void {
    const view = this.session.now;
    const levels = this.firstLevels();
    this.lines = linesOf(view, this.order, {
      isOpen: ({ id }, level) => this.toggled.get(id) ?? this.allOpen ?? level < levels,
      most: ({ id }) => this.listed.get(id) ?? PAGE,
    });
    set(this.element, { "data-history": hasHistory(view) });
    this.drawHead();
    const rows = this.cells().map((cells) => row(cells, this.scope, (topic) => this.open(topic)));
    fill(this.body, ...rows);
    this.drawn();
    if (hasHistory(view)) this.fetchCurves();
  }

  highlight(_selected: Topic | undefined, wanted: Topic | undefined): void {
    const changed = wanted?.id !== this.wanted;
    this.wanted = wanted?.id;
    if (!changed || !wanted) return;
    if (!this.lineOf(wanted)) this.unfoldTo(wanted);
    const mark = this.body.querySelector(`[data-node="${wanted.id}"]`);
    if (mark) keepInSight(mark, this.head.offsetHeight);
  }

  open(topic: Topic): void {
    const line = this.lineOf(topic);
    if (line?.kind === "news") this.unfoldTo(topic);
    else if (line?.level === 0) this.session.set({ focus: topic.parent?.id ?? topic.id });
    else if (line?.open !== undefined) {
      this.toggled.set(topic.id, !line.open);
      this.draw();
    }
  }

  more({ id }: Topic): void {
    this.listed.set(id, 2 * (this.listed.get(id) ?? PAGE));
    this.draw();
  }

  /** As in a file browser. The way down through a long list of children lengthens it. */
  neighbour(key: string, topic: Topic | undefined): Topic | undefined {
    const line = topic && this.lineOf(topic);
    const following = line && this.lines[this.lines.indexOf(line) + 1];
    if (key === "ArrowDown" && following?.kind === "more") this.more(following.topic);
    const reachable = this.lines.filter(isTopic).map((it) => it.topic);
    if (key === "Home") return reachable[0];
    if (key === "End") return reachable.at(-1);
    if (!key.startsWith("Arrow")) return undefined;
    if (!line) return reachable[1] ?? reachable[0];
    const folds = { ArrowRight: line.open === false, ArrowLeft: line.open && line.level > 0 }[key];
    if (folds) {
      this.open(topic);
      return topic;
    }
    const at = reachable.indexOf(topic);
    const next = {
      ArrowDown: reachable[at + 1],
      ArrowUp: reachable[at - 1],
      ArrowRight: line.open ? reachable[at + 1] : topic,
      ArrowLeft: path(topic).findLast((above) => above !== topic && reachable.includes(above)),
    }[key];
    return next ?? topic;
  }

  drawing(): SVGSVGElement {
    return drawing(this.cells(), this.session.now);
  }

  private cells() {
    const view = this.session.now;
    return this.lines.map((line) => cellsOf(line, view, this.curves.get(view.scene)));
  }

  private lineOf(topic: Topic): Line | undefined {
    return this.lines.find((line) => line.topic === topic && isTopic(line));
  }

  private unfoldTo(topic: Topic): void {
    for (const { id, children } of path(topic).slice(0, -1)) {
      this.toggled.set(id, true);
      this.listed.set(id, Math.max(PAGE, children.length));
    }
    this.draw();
  }

  private firstLevels(): number {
    const { topics, focus } = this.session.now;
    const top = topics.get(focus) ?? topics.root;
    const levels = topics.under(top).map(({ depth }) => depth - top.depth);
    const firstLeftOut = levels.sort((a, b) => a - b)[FIRST_LINES] ?? Number.POSITIVE_INFINITY;
    return firstLeftOut - 1;
  }

  private drawHead(): void {
    const anyFolded = this.lines.some(({ open }) => open === false);
    const foldAll = this.headButton(anyFolded ? "Unfold all" : "Fold all", "fold", () => {
      this.allOpen = anyFolded;
      this.toggled.clear();
    });
    const foldable = this.lines.some(({ open, level }) => open !== undefined && level > 0);
    refill(
      this.head,
      this.heading("name", "Topic", foldable && foldAll),
      this.heading("size", "Size"),
      html("div", "cell-share", { role: "columnheader", title: "Of all the documents" }, "Share"),
      html("div", "cell-curve", { role: "columnheader", title: "Its share of each batch" }, "Over time"),
      this.heading("trend", "Trend"),
    );
  }

  private heading(by: Order["by"], label: string, extra?: HTMLElement | false): HTMLElement {
    const isChosen = this.order.by === by;
    const sort = this.headButton(label, by, () => {
      this.order = { by, reversed: isChosen && !this.order.reversed };
    });
    const ascending = by === "name" ? !this.order.reversed : this.order.reversed;
    if (isChosen) sort.append(icon("right"));
    const attributes = {
      role: "columnheader",
      "aria-sort": isChosen && (ascending ? "ascending" : "descending"),
    };
    return html("div", `cell-${by}`, attributes, sort, extra);
  }

  private headButton(label: string, key: string, change: () => void): HTMLElement {
    const onclick = () => {
      change();
      this.draw();
    };
    return html("button", "", { type: "button", "data-key": key, onclick }, label);
  }

  private async fetchCurves(): Promise<void> {
    const { scene } = this.session.now;
    const known = this.curves.get(scene) ?? new Map<number, Share[]>();
    this.curves.set(scene, known);
    const nodes = this.lines.flatMap((line) =>
      isTopic(line) && !known.has(line.topic.id) ? line.topic.id : [],
    );
    if (!nodes.length) return;
    for (const node of nodes) known.set(node, []);
    const answer = await this.session.lookUp("curves", { step: scene.step, nodes });
    if (!answer) return;
    for (const [i, shares] of sharesOf(answer).entries()) known.set(nodes[i], shares);
    if (this.session.now.scene === scene) this.draw();
  }
}

function isTopic({ kind }: Line): boolean {
  return kind === "topic" || kind === "news";
}
