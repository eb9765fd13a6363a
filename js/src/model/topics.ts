import { type Operation, ROOT, type Scene } from "../protocol";

interface Fields {
  id: number;
  name: string;
  /** The documents that sit at the node itself. */
  own: number;
  /** Its size a step earlier, or null if it is new. */
  before: number | null;
  cohesion: number | null;
  branch: number;
}

export interface Topic extends Fields {
  parent: Topic | null;
  children: Topic[];
  size: number;
  depth: number;
  /** The position in a depth-first walk, and the position after the last descendant. */
  first: number;
  end: number;
}

/** A node is made by one operator and named by a later one. */
export function nameless(node: number): string {
  return `new topic ${node}`;
}

/** A node before it is linked into the tree. `under` is its parent's id. */
type Entry = Fields & { under: number | null };

/** A scene's nodes as a tree. Siblings are in order of id, so they keep their places from batch to batch. */
export class Topics {
  readonly root: Topic;
  readonly all: Topic[] = [];
  private readonly byId = new Map<number, Topic>();

  /** The tree of a scene, or as it was before the scene's last operations, `undone`. */
  static of(scene: Scene, undone: Operation[] = []): Topics {
    const { id, parent, name, own, before, cohesion, branch } = scene.nodes;
    const entries = new Map<number, Entry>();
    for (const [i, node] of id.entries()) {
      const fields = { name: name[i], own: own[i], before: before[i], cohesion: cohesion[i] };
      entries.set(node, { id: node, under: parent[i], branch: branch[i], ...fields });
    }
    for (const operation of undone.toReversed()) undo(entries, operation);
    return new Topics(entries);
  }

  private constructor(entries: Map<number, Entry>) {
    const ordered = [...entries.values()].sort((a, b) => a.id - b.id);
    const topics = ordered.map(({ under, ...fields }) => {
      const topic: Topic = { ...fields, parent: null, children: [], size: 0, depth: 0, first: 0, end: 0 };
      this.byId.set(topic.id, topic);
      return topic;
    });
    for (const [i, topic] of topics.entries()) {
      topic.parent = this.get(ordered[i].under) ?? null;
      topic.parent?.children.push(topic);
    }
    this.root = this.get(ROOT) as Topic;
    this.walk(this.root);
  }

  get(id: number | null): Topic | undefined {
    return id === null ? undefined : this.byId.get(id);
  }

  name(id: number | null): string {
    return this.get(id)?.name ?? `topic ${id}`;
  }

  /** A topic and its descendants. */
  under(topic: Topic): Topic[] {
    return this.all.slice(topic.first, topic.end);
  }

  /** For each topic, its own value combined with those of all its descendants. */
  rollUp<Value>(own: (topic: Topic) => Value, combine: (a: Value, b: Value) => Value): Map<Topic, Value> {
    const values = new Map<Topic, Value>();
    for (const topic of this.all.toReversed()) {
      let value = own(topic);
      for (const child of topic.children) value = combine(value, values.get(child) as Value);
      values.set(topic, value);
    }
    return values;
  }

  /** Lists a topic and its descendants, and works out what follows from their places. */
  private walk(topic: Topic): void {
    topic.first = this.all.length;
    this.all.push(topic);
    topic.size = topic.own;
    for (const child of topic.children) {
      child.depth = topic.depth + 1;
      if (child.branch < 0) child.branch = topic.branch;
      this.walk(child);
      topic.size += child.size;
    }
    topic.end = this.all.length;
  }
}

/** Takes an operation back. The nodes that it made go last, once their documents have left them. */
function undo(entries: Map<number, Entry>, { edits, moves }: Operation): void {
  for (const { node, before } of edits.toReversed()) {
    if (!before) continue;
    const entry = entries.get(node) ?? { id: node, own: 0, before: null, cohesion: null, branch: -1 };
    const [under, name] = before;
    entries.set(node, { ...entry, under, name: name || nameless(node) });
  }
  for (const [from, to, count] of moves) {
    const source = entries.get(from);
    const target = entries.get(to);
    if (source) source.own += count;
    if (target) target.own -= count;
  }
  for (const { node, before } of edits) if (!before) entries.delete(node);
}

/** The nodes that a step opened, as opposed to those that it split off or put over others. */
export function openedNodes({ nodes, operators }: Scene): number[] {
  const openers = ["insert_sibling", "insert_child", "generate"];
  const opened = new Set(openers.flatMap((operator) => operators[operator]?.nodes ?? []));
  return nodes.id.filter((id, i) => nodes.before[i] === null && opened.has(id));
}

export function contains(ancestor: Topic, topic: Topic): boolean {
  return ancestor.first <= topic.first && topic.first < ancestor.end;
}

/** From the root down to the topic itself. */
export function path(topic: Topic): Topic[] {
  return topic.parent ? [...path(topic.parent), topic] : [topic];
}
