import { set } from "../dom";
import { plural } from "../format";
import type { Look } from "../model/look";
import type { Topic } from "../model/topics";

/** What the stage needs from the sunburst and from the tree. */
export interface Picture {
  readonly element: SVGSVGElement;
  /** Lays the topics out afresh. `still` skips the animation. */
  draw(width: number, height: number, still: boolean): void;
  /** Shows which topic is selected, and which the keyboard is on. */
  highlight(topic: Topic | undefined): void;
  /** A second click on a topic, or Enter. */
  open(topic: Topic): void;
  /** A click on the mark that stands for several of a topic's children. */
  more(parent: Topic): void;
}

/** What the mark under an event says of itself: see `describe`. Empty where there is none. */
export function markAt(target: EventTarget | null): DOMStringMap {
  return (target as Element).closest<SVGElement>("[role=treeitem], [data-loose]")?.dataset ?? {};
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
