/** The colour modes that light topics by how many of some documents they hold. */

import { mix } from "../drawing/theme";
import { count, percent, plural } from "../format";
import type { Found, Story } from "../protocol";
import { faded, type Look, type Paint, type PaintSource } from "./look";
import { palette } from "./operators";
import { allOf } from "./sought";
import type { Topic } from "./topics";

/** The share of the colour in a topic with hardly any of the documents, so that it still differs from none. */
const FAINTEST = 0.08;
/** Under 1, this power makes small shares easier to see, and large ones harder to tell apart. */
const CONTRAST = 0.6;
/** A topic is named beside the picture if it holds more than one in so many of the documents itself. */
const NEWS_ONE_IN = 20;

/** The documents that a search found, or that Python chose. */
export function matches(view: PaintSource, found: Found): Paint {
  const own = ({ id }: Topic) => found.counts[id] ?? 0;
  const { total, look, together, ramp, news } = tally(view, "found", palette.found, own);
  const verb = found.sought.length ? "found" : "selected";
  const hasAll = allOf(found.sought);
  const named = new Set(view.topics.all.filter(({ name }) => hasAll(name)));
  return {
    title: `${plural(found.total, "document")} ${verb}`,
    keys: named.size ? [{ label: "in the name", colour: palette.found, glyph: "★", count: named.size }] : [],
    ramp: found.total ? ramp : undefined,
    look: (topic) => (named.has(topic) ? { fill: palette.found, glyph: "★", lit: "found" } : look(topic)),
    together,
    news,
    hits: total,
    note: (topic) => `${count(total(topic))} of them ${verb}`,
  };
}

/** A batch's documents at their closest topics, before any operator has acted. */
export function routing(view: PaintSource, routed: Story["routed"]): Paint {
  const own = ({ id }: Topic) => routed[id]?.reduce((a, b) => a + b) ?? 0;
  const { look, together, ramp } = tally(view, "routed", palette.evolving, own);
  function note({ id }: Topic): string | undefined {
    if (!routed[id]) return undefined;
    const [far, within, close] = routed[id];
    return `closest for ${far} far, ${within} within and ${close} close`;
  }
  return { title: "documents arriving", keys: [], ramp, look, together, note };
}

/** The larger the documents' share of a topic, the stronger its colour. `own` counts those at the topic itself. */
function tally(view: PaintSource, lit: string, colour: string, own: (topic: Topic) => number) {
  const { topics, theme } = view;
  const totals = topics.rollUp(own, (a, b) => a + b);
  const total = (topic: Topic) => totals.get(topic) ?? 0;
  const share = (topic: Topic) => Math.min(1, total(topic) / Math.max(1, topic.size));
  const richest = (group: Topic[]) => group.reduce((a, b) => (share(b) > share(a) ? b : a));
  const most = share(richest(topics.all));
  const shade = (strength: number) => mix(theme.faded, colour, FAINTEST + (1 - FAINTEST) * strength);
  function look(topic: Topic): Look {
    if (!total(topic)) return faded(view);
    return { fill: shade((share(topic) / most) ** CONTRAST), lit };
  }
  return {
    total,
    look,
    together: (group: Topic[]) => look(richest(group)),
    ramp: { colours: [shade(0), shade(1)], from: "few", to: percent(most), of: "their share of a topic" },
    news: topics.all
      .filter((topic) => own(topic) > total(topics.root) / NEWS_ONE_IN)
      .sort((a, b) => own(b) - own(a)),
  };
}
