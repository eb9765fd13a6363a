/** The colour modes that show a figure or a value of each topic. */

import { interpolateLab, piecewise } from "d3-interpolate";
import { mix } from "../drawing/theme";
import { percent, rounded, signed } from "../format";
import type { Shading } from "../protocol";
import { COLUMN, faded, type Look, type Paint, type Palette } from "./look";
import { type OperatorStyle, palette } from "./operators";
import { newTopics, type Topic } from "./topics";

/** In documents. */
const SPECK = 30;
const largest = (group: Topic[]) => group.reduce((a, b) => (b.size > a.size ? b : a));

export function growth(view: Palette): Paint {
  const rate = ({ size, before }: Topic) => (before ? size / before - 1 : null);
  const show = (share: number) => (share ? `${signed(Math.round(share * 100))}%` : "0%");
  const paint = scale(view, "growth in this step", rate, show, 0);
  const opened = new Set(view.scene.step ? newTopics(view.scene) : view.scene.nodes.id);
  const { insert_sibling, merge_clusters, remove_doc } = palette.operators;
  const kinds: [string, OperatorStyle, (topic: Topic) => boolean][] = [
    ["new", insert_sibling, ({ id }) => opened.has(id)],
    ["split or regrouped", merge_clusters, ({ id, before }) => before === null && !opened.has(id)],
    ["shrank", remove_doc, (topic) => (rate(topic) ?? 0) < 0],
  ];
  const look = (topic: Topic): Look => {
    const style = kinds.find(([, , is]) => is(topic))?.[1];
    return style ? { fill: style.colour, glyph: style.glyph } : paint.look(topic, false);
  };
  const keys = kinds.map(([label, { colour, glyph }, is]) => ({
    label,
    colour,
    glyph,
    count: view.topics.all.filter(is).length,
  }));
  return {
    ...paint,
    keys: keys.filter(({ count }) => count),
    look,
    together: (group) => look(largest(group)),
  };
}

/** A ramp over the values that matter, from `floor` if there is one. */
export function scale(
  view: Palette,
  title: string,
  measure: (topic: Topic) => number | null | undefined,
  show: (value: number) => string,
  floor?: number,
): Paint {
  const { all, root } = view.topics;
  const measured = (topics: Topic[]) =>
    topics
      .flatMap((topic) => measure(topic) ?? [])
      .filter((value) => value >= (floor ?? value))
      .sort((a, b) => a - b);
  // Without the extremes and the specks, odd topics cannot wash out all the others.
  const values = measured(all);
  const sizeable = measured(all.filter(({ size }) => size >= Math.min(SPECK, root.size / 300)));
  const margin = Math.floor(sizeable.length / 25);
  const trimmed = sizeable.slice(margin, sizeable.length - margin);
  const span = trimmed[0] < trimmed[trimmed.length - 1] ? trimmed : values;
  const [low, high] = [floor ?? span[0], span[span.length - 1]];
  const colours = view.theme.dark ? ["#22303f", "#2c8591", "#cfeab4"] : ["#f0f6dc", "#5cb8b2", "#1f4789"];
  const ramp = piecewise(interpolateLab, colours);
  const known = <Result>(topic: Topic, use: (value: number) => Result) => {
    const value = measure(topic) ?? undefined;
    return value === undefined ? undefined : use(value);
  };
  const position = (value: number) => Math.max(0, Math.min(1, (value - low) / (high - low || 1)));
  const look = (topic: Topic) => known(topic, (value) => ({ fill: ramp(position(value)) })) ?? faded(view);
  const ends = () => ({
    from: `${values[0] < low ? "≤ " : ""}${show(low)}`,
    to: `${values[values.length - 1] > high ? "≥ " : ""}${show(high)}`,
  });
  return {
    title,
    keys: [],
    ramp: values.length ? { colours, ...ends() } : undefined,
    look,
    note: (topic) => known(topic, (value) => `${title}: ${show(value)}`),
  };
}

export function column(view: Palette, shading: Shading): Paint {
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
