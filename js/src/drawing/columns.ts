/** The collapsible tree's layout: a column for each level, and a row for each topic at the edge. */

import type { Topic } from "../model/topics";

export interface Row {
  key: string;
  /** The row's topic, or the parent of the topics that it stands for. */
  topic: Topic;
  hidden: Topic[] | null;
  parent: Row | null;
  open: boolean;
  level: number;
  /** In rows from the top. The top one comes first; other parents lie midway between their children. */
  position: number;
}

export interface Unfolding {
  isOpen(topic: Topic, level: number): boolean;
  /** How many of a topic's children to list. */
  most(topic: Topic): number;
  /** Which children are listed first, when not all can be. */
  priority(topic: Topic): number;
}

export function layOut(focus: Topic, unfolding: Unfolding): { rows: Row[]; height: number } {
  const rows: Row[] = [];
  let height = 0;
  const add = (topic: Topic, hidden: Topic[] | null, parent: Row | null): Row => {
    const level = parent ? parent.level + 1 : 0;
    const open = !hidden && topic.children.length > 0 && unfolding.isOpen(topic, level);
    const row = {
      key: `${hidden ? "more-" : ""}${topic.id}`,
      topic,
      hidden,
      parent,
      open,
      level,
      position: 0,
    };
    rows.push(row);
    if (!open) return Object.assign(row, { position: height++ });
    if (!parent) height++;
    const most = unfolding.most(topic);
    const ranked = topic.children.toSorted((a, b) => unfolding.priority(b) - unfolding.priority(a));
    const left = new Set(ranked.length > most + 1 ? ranked.slice(most) : []);
    const children = topic.children.filter((child) => !left.has(child)).map((child) => add(child, null, row));
    if (left.size) children.push(add(topic, [...left], row));
    if (!parent) return row;
    return Object.assign(row, {
      position: (children[0].position + children[children.length - 1].position) / 2,
    });
  };
  add(focus, null, null);
  return { rows, height };
}
