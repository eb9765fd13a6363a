import { themeOn } from "../drawing/theme";
import type { Host, Link } from "../hosts/host";
import { type PictureName, type Question, ROOT, type Subset } from "../protocol";
import type { Paint, PaintSource } from "./look";
import { paintOf } from "./paint";
import { type Topic, Topics } from "./topics";

/** A correction that is waiting for the user to point at a topic. */
export interface Picking {
  prompt: string;
  allows(topic: Topic): boolean;
  pick(topic: Topic): void;
}

/** A change that is waiting for the user's word. */
export interface Confirming {
  lead: string;
  text: string;
  choices: Question["choices"];
  /** Takes a choice's value, or null to cancel. */
  answer(value: string | null): void;
}

/** Everything that the views show. */
export interface View extends PaintSource {
  paint: Paint;
  picture: PictureName;
  focus: number;
  selected: number | null;
  /** A topic to outline in place of the selection: where the keyboard is while picking, or a list's entry. */
  pointed: number | null;
  subset: Subset;
  /** Set, to a new object each time, while Python has chosen the documents. */
  marked: object | null;
  /** The rows that the user has collected, from any topics. */
  ticked: number[];
  picking: Picking | null;
  confirming: Confirming | null;
  playing: boolean;
  busy: string | null;
  /** Whether another step of history is on its way. */
  loading: boolean;
  error: string | null;
  link: Link;
}

/** The view of an explorer that has just been opened. */
export function opening({ state, selection }: Host): View {
  const { scene } = state;
  const source: PaintSource = {
    state,
    scene,
    story: scene.story,
    cursor: null,
    topics: Topics.of(scene),
    theme: themeOn("#fff"),
    colour: "changes",
    shading: null,
    trends: null,
    only: null,
    query: selection.query,
    found: null,
  };
  return {
    ...source,
    paint: paintOf(source),
    picture: state.picture ?? "sunburst",
    focus: ROOT,
    selected: selection.node,
    subset: selection.subset,
    confirming: null,
    pointed: null,
    loading: false,
    marked: selection.marked ? {} : null,
    ticked: selection.rows,
    picking: null,
    playing: false,
    busy: null,
    error: null,
    link: "ready",
  };
}
