/** Which lines the outline has, and in which order. */

import { contains, type Topic } from "./topics";
import { findings } from "./trends";
import type { View } from "./view";

export interface Line {
  /**
   * "news" is a topic that stays in sight though a topic above it is folded. "more" stands for `hidden`
   * children of the topic, and "own" for the documents that are in none of its children.
   */
  kind: "topic" | "news" | "more" | "own";
  topic: Topic;
  hidden?: Topic[];
  /** 0 for the topic that the picture is zoomed to. */
  level: number;
  /** Whether its children are listed. Not set where there is nothing to fold. */
  open?: boolean;
}

export interface Order {
  by: "name" | "size" | "trend";
  /** Names begin with A, and the others with the most. */
  reversed: boolean;
}

export interface Folding {
  isOpen(topic: Topic, level: number): boolean;
  /** How many of a topic's children to list. */
  most(topic: Topic): number;
}

/** So many topics may stay in sight under a folded one. */
const MOST_NEWS = 3;
const TRENDS = ["new", "rising", "steady", "falling"];
const alphabet = new Intl.Collator(undefined, { numeric: true });

export function linesOf(view: View, order: Order, folding: Folding): Line[] {
  const { topics, focus, paint } = view;
  const compare = comparison(view, order);
  const news = [
    ...new Set([...(paint.news ?? []), ...(paint.hits ? [] : findings(view).map((it) => it.topic))]),
  ];

  /** None lies inside another, or their sizes would seem to add up to more than is there. */
  function newsAmong(folded: Topic[], level: number): Line[] {
    const shown: Topic[] = [];
    for (const topic of news.filter((it) => folded.some((above) => contains(above, it))))
      if (!shown.some((other) => contains(other, topic) || contains(topic, other))) shown.push(topic);
    return shown.slice(0, MOST_NEWS).map((topic) => ({ kind: "news", topic, level }));
  }

  function from(topic: Topic, level: number): Line[] {
    if (!topic.children.length) return [{ kind: "topic", topic, level }];
    const open = level === 0 || folding.isOpen(topic, level);
    const line: Line = { kind: "topic", topic, level, open };
    if (!open) return [line, ...newsAmong(topic.children, level + 1)];
    const children = topic.children.toSorted(compare);
    const hidden = children.splice(folding.most(topic));
    const lines = [line, ...children.flatMap((child) => from(child, level + 1))];
    if (hidden.length)
      lines.push(...newsAmong(hidden, level + 1), { kind: "more", topic, hidden, level: level + 1 });
    if (topic.own) lines.push({ kind: "own", topic, level: level + 1 });
    return lines;
  }
  return from(topics.get(focus) ?? topics.root, 0);
}

/** Orders siblings. By size, a search's results count first; by trend, a topic has the best news under it. */
function comparison(view: View, { by, reversed }: Order): (a: Topic, b: Topic) => number {
  const hits = view.paint.hits ?? (() => 0);
  const found = findings(view);
  const rank = (topic: Topic) =>
    TRENDS.indexOf(found.find((finding) => contains(topic, finding.topic))?.verdict ?? "steady");
  const compare = {
    name: (a: Topic, b: Topic) => alphabet.compare(a.name, b.name),
    size: (a: Topic, b: Topic) => hits(b) - hits(a) || b.size - a.size,
    trend: (a: Topic, b: Topic) => rank(a) - rank(b) || b.size - a.size,
  }[by];
  return reversed ? (a, b) => compare(b, a) : compare;
}
