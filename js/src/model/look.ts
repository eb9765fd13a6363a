/** What a colour mode gives: how each topic looks, and the legend that explains it. */

import type { Theme } from "../drawing/theme";
import type { Found, Scene, Shading, State, Story, Trends } from "../protocol";
import type { Topic, Topics } from "./topics";

export interface Look {
  fill: string;
  faded?: boolean;
  /** The cue that does not depend on colour. */
  glyph?: string;
  /** Why it is lit: an operator, "found" or "routed". */
  lit?: string;
  /** The same for a descendant that is out of sight. */
  below?: string;
  /** A highlight that must be seen even if its topic is too small to show it, or out of sight. */
  badge?: { fill: string; glyph: string; operator: string };
}

export interface Key {
  label: string;
  colour: string;
  glyph?: string;
  count?: number;
  /** Set where the key filters the picture. */
  operator?: string;
}

export interface Paint {
  title: string;
  keys: Key[];
  ramp?: { colours: string[]; from: string; to: string; of?: string };
  /** Worth naming beside the picture, if their own marks have no room; the most worthy first. */
  news?: Topic[];
  /** `shut` says that the topic's descendants are out of sight, so it must speak for them. */
  look(topic: Topic, shut: boolean): Look;
  /** The look of several topics drawn as one. */
  together?(topics: Topic[]): Look;
  note?(topic: Topic): string | undefined;
  /** How many of a topic's documents are being pointed out, where some are. */
  hits?(topic: Topic): number;
}

/** The part of the view from which the colours follow. */
export interface PaintSource {
  state: State;
  /** The step on show, which is not the taxonomy's own while scrubbing. */
  scene: Scene;
  story: Story | null;
  /** How many of the step's operators have acted, while stepping through them. */
  cursor: number | null;
  topics: Topics;
  theme: Theme;
  /** The colour mode: "changes", "operators", "branch", "trend", "growth", "cohesion", or `COLUMN` and a column's name. */
  colour: string;
  shading: Shading | null;
  /** Of the latest batch at the step on show; null until they have come. */
  trends: Trends | null;
  /** The operator that the legend filters by. */
  only: string | null;
  query: string;
  found: Found | null;
}

export const COLUMN = "column:";

/** The metadata column that a colour mode shows, if it shows one. */
export function columnOf(colour: string): string | null {
  return colour.startsWith(COLUMN) ? colour.slice(COLUMN.length) : null;
}

/** Whether a step is shown by what it brought. Under tie+ most operators are routine, and would drown that. */
export function showsNews({ state, scene, colour, only, cursor }: PaintSource): boolean {
  const { kind, policy } = state.timeline.steps[scene.step];
  return kind === "add" && policy === "tie+" && colour !== "operators" && only === null && cursor === null;
}

export function faded({ theme }: PaintSource): Look {
  return { fill: theme.faded, faded: true };
}
