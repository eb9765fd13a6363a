import { set } from "../dom";
import { plural } from "../format";
import type { Look } from "../model/look";
import type { Topic } from "../model/topics";
import type { View } from "../model/view";

/** What the stage needs from the sunburst, the tree and the outline. */
export interface Picture {
  readonly element: Element;
  /** For screen readers: what it is, and what the arrow keys do. */
  readonly role: "tree" | "treegrid";
  readonly keys: string;
  /** Lays the topics out afresh. `still` skips the animation. */
  draw(width: number, height: number, still: boolean): void;
  /** Shows which topic is selected or has the keyboard, and brings the `wanted` one into sight. */
  highlight(topic: Topic | undefined, wanted: Topic | undefined): void;
  /** Where a key leads from a topic, or from none; undefined if it is not a key for moving. */
  neighbour(key: string, topic: Topic | undefined): Topic | undefined;
  /** A second click on a topic, or Enter. */
  open(topic: Topic): void;
  /** A click on the mark that stands for several of a topic's children. */
  more(parent: Topic): void;
  /** The picture to save. */
  drawing(): SVGSVGElement;
}

export const FAMILY_KEYS = "Up and down for siblings, right for a child, left for the parent, Enter to open.";

/** Moves as `FAMILY_KEYS` says. */
export function relative({ topics, focus }: View, key: string, topic: Topic | undefined): Topic | undefined {
  if (!topic) return key.startsWith("Arrow") ? (topics.get(focus)?.children[0] ?? topics.root) : undefined;
  const siblings = topic.parent?.children ?? [topic];
  const index = siblings.indexOf(topic);
  return {
    ArrowDown: siblings.at((index + 1) % siblings.length),
    ArrowUp: siblings.at(index - 1),
    ArrowRight: topic.children[0] ?? topic,
    ArrowLeft: topic.parent ?? topic,
    Home: topics.root,
  }[key];
}

/** Scrolls the picture only: `scrollIntoView` would move the notebook too. `covered` pixels hide its top. */
export function keepInSight(mark: Element, covered = 0): void {
  const frame = mark.closest(".tie-frame");
  if (!frame) return;
  const [inner, outer] = [mark.getBoundingClientRect(), frame.getBoundingClientRect()];
  if (inner.top >= outer.top + covered && inner.bottom <= outer.bottom) return;
  frame.scrollTop += inner.top - outer.top - outer.height / 2;
}

/** What the mark under an event says of itself: see `describe`. Empty where there is none. */
export function markAt(target: EventTarget | null): DOMStringMap {
  return (target as Element).closest<SVGElement>("[data-node], [data-more], [data-loose]")?.dataset ?? {};
}

/** Says on a mark which topic it is and why it is lit: for the stage, for screen readers and for tests. */
export function describe(
  mark: Element,
  topic: Topic,
  hidden: Topic[] | null,
  look: Look,
  scope: string,
): void {
  const what = hidden ? `${hidden.length} more topics` : `${topic.name}, ${plural(topic.size, "document")}`;
  set(mark, {
    id: `${scope}-${hidden ? "more-" : ""}${topic.id}`,
    role: "treeitem",
    "aria-level": topic.depth + (hidden ? 2 : 1),
    "aria-label": look.lit ? `${what}, ${look.lit}` : what,
    "data-node": hidden ? null : topic.id,
    "data-more": hidden ? topic.id : null,
    "data-hidden": hidden?.length,
    "data-lit": look.lit,
    "data-below": look.below,
  });
}
