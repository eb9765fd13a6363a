/** The colour modes that show a figure or a value of each topic. */

import { interpolateLab, piecewise } from "d3-interpolate";
import { mix } from "../drawing/theme";
import { percent, rounded, signed } from "../format";
import type { Shading } from "../protocol";
import { faded, type Look, type Paint, type PaintSource } from "./look";
import { type OperatorStyle, palette } from "./operators";
import { openedNodes, type Topic, type Topics } from "./topics";

// A ramp leaves out specks and extremes, so that a few odd topics cannot wash out all the others.
/** A speck has fewer documents than this, and less than one in so many of all. */
const SPECK = { documents: 30, oneIn: 300 };
/** One in so many of the values, at each end, is an extreme. */
const EXTREME_ONE_IN = 25;
const RAMP = { light: ["#f0f6dc", "#5cb8b2", "#1f4789"], dark: ["#22303f", "#2c8591", "#cfeab4"] };
/** The share of a category's colour in a topic where it is only just the commonest. */
const FAINTEST = 0.25;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** A topic's figure, or null if it has none. */
type Measure = (topic: Topic) => number | null;

/** Topics whose growth the ramp cannot show. */
interface Exception {
  label: string;
  style: OperatorStyle;
  includes(topic: Topic): boolean;
}

export function growth(view: PaintSource): Paint {
  const rate = ({ size, before }: Topic) => (before ? size / before - 1 : null);
  const show = (share: number) => (share ? `${signed(Math.round(share * 100))}%` : "0%");
  const paint = scale(view, "growth in this step", rate, show, 0);
  const opened = new Set(view.scene.step ? openedNodes(view.scene) : view.scene.nodes.id);
  const { insert_sibling, merge_clusters, remove_doc } = palette.operators;
  const exceptions: Exception[] = [
    { label: "formed", style: insert_sibling, includes: ({ id }) => opened.has(id) },
    {
      label: "split or regrouped",
      style: merge_clusters,
      includes: ({ id, before }) => before === null && !opened.has(id),
    },
    { label: "shrank", style: remove_doc, includes: (topic) => (rate(topic) ?? 0) < 0 },
  ];
  function look(topic: Topic): Look {
    const style = exceptions.find(({ includes }) => includes(topic))?.style;
    return style ? { fill: style.colour, glyph: style.glyph } : paint.look(topic, false);
  }
  const keys = exceptions.map(({ label, style, includes }) => ({
    label,
    colour: style.colour,
    glyph: style.glyph,
    count: view.topics.all.filter(includes).length,
  }));
  return {
    ...paint,
    keys: keys.filter(({ count }) => count > 0),
    look,
    together: (group) => look(largest(group)),
  };
}

/** A ramp over the values that matter, from `floor` if there is one. */
export function scale(
  view: PaintSource,
  title: string,
  measure: Measure,
  show: (value: number) => string,
  floor?: number,
): Paint {
  const ascending = (topics: Topic[]) =>
    topics
      .map(measure)
      .filter((value) => value !== null)
      .filter((value) => floor === undefined || value >= floor)
      .sort((a, b) => a - b);
  const values = ascending(view.topics.all);
  const usual = withoutExtremes(ascending(withoutSpecks(view.topics)));
  const span = usual[0] < last(usual) ? usual : values;
  const low = floor ?? span[0];
  const high = last(span);
  const colours = view.theme.dark ? RAMP.dark : RAMP.light;
  const colourAt = piecewise(interpolateLab, colours);

  function legend(): Paint["ramp"] {
    if (!values.length) return undefined;
    const from = values[0] < low ? `≤ ${show(low)}` : show(low);
    const to = last(values) > high ? `≥ ${show(high)}` : show(high);
    return { colours, from, to };
  }

  return {
    title,
    keys: [],
    ramp: legend(),
    look(topic) {
      const value = measure(topic);
      if (value === null) return faded(view);
      const position = (value - low) / (high - low || 1);
      return { fill: colourAt(Math.max(0, Math.min(1, position))) };
    },
    note(topic) {
      const value = measure(topic);
      return value === null ? undefined : `${title}: ${show(value)}`;
    },
  };
}

/** A metadata column: each topic's mean, or its commonest category. */
export function column(view: PaintSource, name: string, shading: Shading): Paint {
  if (shading.kind !== "category") {
    const show = shading.kind === "date" ? asDay : asNumber;
    return scale(view, `mean ${name}`, ({ id }) => shading.values[id] ?? null, show);
  }
  const { categories, values } = shading;
  const coloured = palette.branches.length;
  const colourOf = (index: number) => palette.branches[index] ?? palette.other;
  // Letters tie arcs to keys for those who cannot tell twelve colours apart.
  const glyphOf = (index: number) => (index < coloured ? LETTERS[index] : undefined);
  const seen = [...new Set(Object.values(values).map(([index]) => Math.min(index, coloured)))];
  const keyOf = (index: number) => ({
    label: index < coloured ? categories[index] : "others",
    colour: colourOf(index),
    glyph: glyphOf(index),
  });
  return {
    title: `commonest ${name}`,
    keys: seen.sort((a, b) => a - b).map(keyOf),
    look({ id }) {
      if (!values[id]) return faded(view);
      const [index, share] = values[id];
      const strength = FAINTEST + (1 - FAINTEST) * share;
      return { fill: mix(view.theme.faded, colourOf(index), strength), glyph: glyphOf(index) };
    },
    note({ id }) {
      if (!values[id]) return undefined;
      const [index, share] = values[id];
      return `${name}: ${categories[index]} (${percent(share)})`;
    },
  };
}

function withoutSpecks({ all, root }: Topics): Topic[] {
  const least = Math.min(SPECK.documents, root.size / SPECK.oneIn);
  return all.filter(({ size }) => size >= least);
}

function withoutExtremes(ascending: number[]): number[] {
  const margin = Math.floor(ascending.length / EXTREME_ONE_IN);
  return ascending.slice(margin, ascending.length - margin);
}

function last(values: number[]): number {
  return values[values.length - 1];
}

function largest(group: Topic[]): Topic {
  return group.reduce((a, b) => (b.size > a.size ? b : a));
}

function asDay(milliseconds: number): string {
  return new Date(milliseconds).toISOString().slice(0, 10);
}

function asNumber(value: number): string {
  return Math.abs(value) < 100 ? rounded(value) : value.toFixed(1);
}
