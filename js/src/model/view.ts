import { type Theme, themeOn } from "../drawing/theme";
import type { Host, Link } from "../hosts/host";
import { type Found, ROOT, type Scene, type Shading, type State, type Story, type Subset } from "../protocol";
import type { Paint, Palette } from "./look";
import { paintOf } from "./paint";
import { type Topic, Topics } from "./topics";

/** A correction that is waiting for the user to point at a topic. */
export interface Picking {
  prompt: string;
  allows(topic: Topic): boolean;
  pick(topic: Topic): void;
}

/** Everything that the views show. */
export interface View {
  state: State;
  /** The step on show, which is not the taxonomy's own while scrubbing. */
  scene: Scene;
  story: Story | null;
  /** How many of the step's operators have acted, while stepping through them. */
  cursor: number | null;
  topics: Topics;
  paint: Paint;
  theme: Theme;
  picture: "sunburst" | "tree";
  colour: string;
  shading: Shading | null;
  /** The operator that the legend filters by. */
  only: string | null;
  focus: number;
  selected: number | null;
  /** A topic to outline in place of the selection: where the keyboard is while picking, or a list's entry. */
  pointed: number | null;
  subset: Subset;
  query: string;
  /** Set, to a new object each time, while Python has chosen the documents. */
  marked: object | null;
  found: Found | null;
  ticked: number[];
  picking: Picking | null;
  /** Set while a change waits for the user's word that the undone steps may go. */
  confirming: ((agreed: boolean) => void) | null;
  playing: boolean;
  busy: string | null;
  /** Whether another step of history is on its way. */
  loading: boolean;
  error: string | null;
  link: Link;
}

export function opening({ state, selection }: Host): View {
  const { scene } = state;
  const palette: Palette = {
    state,
    scene,
    story: scene.story,
    cursor: null,
    topics: Topics.of(scene),
    theme: themeOn("#fff"),
    colour: "changes",
    shading: null,
    only: null,
    query: selection.query,
    found: null,
  };
  return {
    ...palette,
    paint: paintOf(palette),
    picture: "sunburst",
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
