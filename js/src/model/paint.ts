/** Which colour mode is on, and those that light topics: by operator, by branch and by documents. */

import { mix } from "../drawing/theme";
import { count, percent, plural, rounded } from "../format";
import type { Found } from "../protocol";
import { COLUMN, faded, type Look, type Paint, type Palette } from "./look";
import { branchColour, byRank, isStructural, palette, stronger, styleOf } from "./operators";
import { column, growth, scale } from "./scales";
import { actAt } from "./story";
import type { Topic } from "./topics";

const MOST_NEWS = 30;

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
    hits: total,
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
