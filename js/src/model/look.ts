/** What a colour mode gives: how each topic looks, and the legend that explains it. */

import type { Topic } from "./topics";
import type { View } from "./view";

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

export type Palette = Pick<
  View,
  | "state"
  | "scene"
  | "story"
  | "cursor"
  | "topics"
  | "colour"
  | "shading"
  | "only"
  | "query"
  | "found"
  | "theme"
>;

export const COLUMN = "column:";
export const faded = ({ theme }: Palette): Look => ({ fill: theme.faded, faded: true });
