/** The colour modes: how each topic looks, and the legend that explains it. */

import { interpolateLab, piecewise } from "d3-interpolate";
import { mix } from "../drawing/theme";
import { count, percent, plural, rounded, signed } from "../format";
import type { Found, Shading } from "../protocol";
import { branchColour, byRank, isStructural, palette, stronger, styleOf } from "./operators";
import { actAt } from "./story";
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

const MOST_NEWS = 30;
export const COLUMN = "column:";
const faded = ({ theme }: Palette): Look => ({ fill: theme.faded, faded: true });

export function paintOf(view: Palette): Paint {
  if (view.found) return matches(view, view.found);
  if (view.cursor === 0 && view.story) return routing(view, view.story.routed);
  if (view.cursor !== null) return changes(view);
  if (view.colour === "growth") return growth(view);
  if (view.colour === "cohesion") return scale(view, "cohesion μ", (topic) => topic.cohesion, rounded);
  if (view.colour.startsWith(COLUMN) && view.shading) return column(view, view.shading);
  // A fit touches every node alike, so there the branches say more.
  return view.colour === "changes" && view.scene.step > 0 ? changes(view) : branches(view);
}

function branches({ theme }: Palette): Paint {
  const look = ({ branch, depth, id }: Topic) => {
    const lightening = depth < 2 ? 0 : Math.min(0.55, 0.08 + depth * 0.08 + (id % 3) * 0.04);
    return { fill: mix(branchColour(branch), theme.paper, lightening + (theme.dark ? 0.06 : 0)) };
  };
  return { title: "", keys: [], look, together: ([first]) => look(first) };
}

function changes(view: Palette): Paint {
  const { state, scene, topics, only, theme } = view;
  const operators = Object.keys(scene.operators).sort(byRank);
  const current = actAt(view);
  const own = new Map<number, string>();
  if (current) for (const node of current.touched) own.set(node, current.operator);
  else {
    for (const operator of only ? [only] : operators.toReversed()) {
      for (const node of scene.operators[operator].nodes) own.set(node, operator);
    }
  }
  const strongest = topics.rollUp(({ id }) => own.get(id), stronger);
  const styled = (operator: string) => {
    const { colour, dark = colour, glyph } = styleOf(operator);
    return { fill: theme.dark ? dark : colour, glyph };
  };
  const byHand = !["add", "regenerate"].includes(state.timeline.steps[scene.step].kind);
  const loud = (operator: string) => !!current || !!only || isStructural(operator);
  const lookOf = (lit: string | undefined, strongest: string | undefined): Look => {
    const below = strongest === lit ? undefined : strongest;
    const badge = strongest && loud(strongest) ? { ...styled(strongest), operator: strongest } : undefined;
    if (lit) return { ...styled(lit), lit, below, badge };
    if (below && !badge) return { fill: mix(styled(below).fill, theme.paper, 0.4), below };
    return { ...faded(view), below, badge };
  };
  return {
    title: "operators",
    news: topics.all
      .filter(({ id }) => own.has(id) && (current || only || own.get(id)?.startsWith("insert_")))
      .sort((a, b) => b.size - a.size)
      .slice(0, MOST_NEWS),
    keys: operators.map((operator) => ({
      label: operator,
      operator,
      colour: styled(operator).fill,
      glyph: styleOf(operator).glyph,
      count: scene.operators[operator].count,
    })),
    look(topic, shut) {
      const look = lookOf(own.get(topic.id), shut ? strongest.get(topic) : own.get(topic.id));
      // Someone who is correcting finds her way by the branches, so they fade only partly.
      return byHand && look.faded
        ? { ...look, fill: mix(branchColour(topic.branch), theme.paper, 0.8) }
        : look;
    },
    together: (group) => lookOf(undefined, group.map((topic) => strongest.get(topic)).reduce(stronger)),
  };
}

/** Lights topics by how many of some documents they hold, the more the stronger. */
function tally(view: Palette, lit: string, colour: string, own: (topic: Topic) => number) {
  const totals = view.topics.rollUp(own, (a, b) => a + b);
  const total = (topic: Topic) => totals.get(topic) ?? 0;
  const share = (topic: Topic) => Math.min(1, total(topic) / Math.max(1, topic.size));
  const most = view.topics.all.reduce((best, topic) => Math.max(best, share(topic)), 0);
  const shade = (strength: number) => mix(view.theme.faded, colour, 0.08 + 0.92 * strength);
  const look = (topic: Topic): Look =>
    total(topic) ? { fill: shade((share(topic) / most) ** 0.6), lit } : faded(view);
  const together = (group: Topic[]) => look(group.reduce((a, b) => (share(b) > share(a) ? b : a)));
  const ramp = {
    colours: [shade(0), shade(1)],
    from: "few",
    to: percent(most),
    of: "their share of a topic",
  };
  // Those that hold a good part of the documents themselves.
  const news = view.topics.all
    .filter((topic) => own(topic) > total(view.topics.root) / 20)
    .sort((a, b) => own(b) - own(a));
  return { total, look, together, ramp, news };
}

function matches(view: Palette, found: Found): Paint {
  const { total, look, together, ramp, news } = tally(
    view,
    "found",
    palette.found,
    ({ id }) => found.counts[id] ?? 0,
  );
  const query = view.query.trim().toLowerCase();
  const named = ({ name }: Topic) => !!query && name.toLowerCase().includes(query);
  const inNames = view.topics.all.filter(named).length;
  return {
    title: `${plural(found.total, "document")} ${query ? "found" : "selected"}`,
    keys: inNames ? [{ label: "in the name", colour: palette.found, glyph: "★", count: inNames }] : [],
    ramp: found.total ? ramp : undefined,
    look: (topic) => (named(topic) ? { fill: palette.found, glyph: "★", lit: "found" } : look(topic)),
    together,
    news,
    note: (topic) => `${count(total(topic))} of them ${query ? "found" : "selected"}`,
  };
}

function routing(view: Palette, routed: Record<number, number[]>): Paint {
  const own = ({ id }: Topic) => routed[id]?.reduce((a, b) => a + b) ?? 0;
  const { look, together, ramp } = tally(view, "routed", palette.evolving, own);
  const note = ({ id }: Topic) =>
    routed[id] && `closest for ${routed[id][0]} far, ${routed[id][1]} within and ${routed[id][2]} close`;
  return { title: "documents arriving", keys: [], ramp, look, together, note };
}

function growth(view: Palette): Paint {
  const { colour, glyph } = palette.operators.insert_sibling;
  const rate = ({ size, before }: Topic) => (before ? size / before - 1 : null);
  const paint = scale(view, "growth in this step", rate, (share) => `${signed(Math.round(share * 100))}%`);
  const fresh = view.topics.all.filter(({ before }) => before === null).length;
  return {
    ...paint,
    keys: fresh ? [{ label: "new", colour, glyph, count: fresh }] : [],
    look: (topic, shut) => (topic.before === null ? { fill: colour, glyph } : paint.look(topic, shut)),
  };
}

function scale(
  view: Palette,
  title: string,
  measure: (topic: Topic) => number | null | undefined,
  show: (value: number) => string,
): Paint {
  const values = view.topics.all.flatMap((topic) => measure(topic) ?? []).sort((a, b) => a - b);
  // Without the extremes, one odd topic cannot wash out all the others.
  const margin = Math.floor(values.length / 25);
  const [low, high] = [values[margin], values[values.length - 1 - margin]];
  const colours = view.theme.dark ? ["#22303f", "#2c8591", "#cfeab4"] : ["#f0f6dc", "#5cb8b2", "#1f4789"];
  const ramp = piecewise(interpolateLab, colours);
  const known = <Result>(topic: Topic, use: (value: number) => Result) => {
    const value = measure(topic) ?? undefined;
    return value === undefined ? undefined : use(value);
  };
  const position = (value: number) => Math.max(0, Math.min(1, (value - low) / (high - low || 1)));
  return {
    title,
    keys: [],
    ramp: values.length ? { colours, from: show(low), to: show(high) } : undefined,
    look: (topic) => known(topic, (value) => ({ fill: ramp(position(value)) })) ?? faded(view),
    note: (topic) => known(topic, (value) => `${title}: ${show(value)}`),
  };
}

function column(view: Palette, shading: Shading): Paint {
  const name = view.colour.slice(COLUMN.length);
  if (shading.kind !== "category") {
    const day = (milliseconds: number) => new Date(milliseconds).toISOString().slice(0, 10);
    const plain = (value: number) => (Math.abs(value) < 100 ? rounded(value) : value.toFixed(1));
    return scale(view, `mean ${name}`, ({ id }) => shading.values[id], shading.kind === "date" ? day : plain);
  }
  const { categories, values } = shading;
  const coloured = palette.branches.length;
  const colourOf = (index: number) => palette.branches[index] ?? palette.other;
  // Letters tie arcs to keys for those who cannot tell twelve colours apart.
  const glyphOf = (index: number) => (index < coloured ? String.fromCodePoint(0x24d0 + index) : undefined);
  const labels = categories.length > coloured ? [...categories.slice(0, coloured), "others"] : categories;
  const keys = labels.map((label, index) => ({ label, colour: colourOf(index), glyph: glyphOf(index) }));
  return {
    title: `commonest ${name}`,
    keys,
    look({ id }) {
      if (!values[id]) return faded(view);
      const [index, share] = values[id];
      return { fill: mix(view.theme.faded, colourOf(index), 0.25 + 0.75 * share), glyph: glyphOf(index) };
    },
    note: ({ id }) => values[id] && `${name}: ${categories[values[id][0]]} (${percent(values[id][1])})`,
  };
}
