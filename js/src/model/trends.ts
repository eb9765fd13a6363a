/** The colour modes that show what the latest batch really brought. */

import { mix } from "../drawing/theme";
import { count, isolated, plural } from "../format";
import { type Finding, VERDICTS } from "../protocol";
import { faded, type Key, type Look, type Paint, type PaintSource } from "./look";
import { branchColour, palette } from "./operators";
import { contains, openedNodes, type Topic } from "./topics";

/** The share of the paper's colour in a topic that is only part of one that stands out. */
const PART_FADING = 0.5;
/** The same in the branches around the news, which are there to find one's way by. */
const BRANCH_FADING = { main: 0.68, others: 0.82 };

/** A topic that was only formed has a quiet colour, since its subject may be an old one. */
export const STYLES = { ...palette.verdicts, formed: { colour: palette.loose, glyph: "+" } };
const KINDS = [...VERDICTS, "formed"] as const;

interface Standout {
  topic: Topic;
  kind: (typeof KINDS)[number];
  note: string;
}

/** The topics that are new, rising or falling, and nothing else. */
export function trend(view: PaintSource): Paint {
  const title = view.trends ? view.trends.remark || "the latest batch against those before" : "…";
  return spotlight(view, title, tested(view), () => faded(view));
}

/** The same and the topics that the batch formed, among pale branches. */
export function news(view: PaintSource): Paint {
  const others = alsoFormed(view).map(
    (topic): Standout => ({ topic, kind: "formed", note: "formed in this batch; its subject may be old" }),
  );
  const standouts = [...tested(view), ...others];
  const title = standouts.length ? `in ${isolated(view.state.timeline.steps[view.scene.step].title)}` : "";
  return spotlight(view, title, standouts, ({ branch, depth }) => {
    const fading = depth > 1 ? BRANCH_FADING.others : BRANCH_FADING.main;
    return { fill: mix(branchColour(branch), view.theme.paper, fading) };
  });
}

/** The findings whose topics are in the tree on show. */
export function findings({ trends, topics }: PaintSource): (Finding & { topic: Topic })[] {
  return (trends?.findings ?? []).flatMap((finding) => {
    const topic = topics.get(finding.node);
    return topic ? [{ ...finding, topic }] : [];
  });
}

/** The topics that the batch formed, largest first, but for those that the findings tell of already. */
export function alsoFormed(view: PaintSource): Topic[] {
  const found = findings(view);
  const isTold = (topic: Topic) =>
    found.some((it) => (it.verdict === "new" ? contains(it.topic, topic) : it.topic === topic));
  return openedNodes(view.scene)
    .flatMap((id) => view.topics.get(id) ?? [])
    .filter((topic) => !isTold(topic))
    .sort((a, b) => b.size - a.size);
}

export function figuresOf(finding: Finding): string {
  return `${plural(finding.count, "document")}, ${comparedWithPast(finding)}`;
}

export function noteOn(finding: Finding): string {
  return `${finding.verdict}: ${count(finding.count)} in this batch, ${comparedWithPast(finding)}`;
}

function comparedWithPast({ verdict, expected }: Finding): string {
  // A reader would ask why it is not new.
  if (verdict === "rising" && !expected) return "with earlier ones like them in other topics";
  return `against ${count(Math.round(expected))} expected`;
}

function tested(view: PaintSource): Standout[] {
  return findings(view).map((finding) => ({
    topic: finding.topic,
    kind: finding.verdict,
    note: noteOn(finding),
  }));
}

/** Lights the standouts, of which the first matter most, and gives all other topics the look of `rest`. */
function spotlight(
  { theme }: PaintSource,
  title: string,
  standouts: Standout[],
  rest: (topic: Topic) => Look,
): Paint {
  const byTopic = new Map(standouts.map((standout) => [standout.topic, standout]));

  /** One that is out of sight, or too small to see, must still be seen. */
  function hiddenAmong(group: Topic[]): Pick<Look, "badge" | "below"> {
    const kind = standouts.find(({ topic }) => group.some((above) => contains(above, topic)))?.kind;
    if (!kind) return {};
    return { below: kind, badge: { fill: STYLES[kind].colour, glyph: STYLES[kind].glyph, operator: kind } };
  }

  function look(topic: Topic, shut: boolean): Look {
    const kind = byTopic.get(topic)?.kind;
    if (kind) {
      const { colour: fill, glyph } = STYLES[kind];
      return { fill, glyph, lit: kind, badge: { fill, glyph, operator: kind } };
    }
    const hidden = shut ? hiddenAmong([topic]) : {};
    const whole = standouts.find((above) => contains(above.topic, topic));
    if (!whole) return { ...rest(topic), ...hidden };
    return { fill: mix(STYLES[whole.kind].colour, theme.paper, PART_FADING), ...hidden };
  }

  const keys = KINDS.flatMap((label): Key[] => {
    const total = standouts.filter(({ kind }) => kind === label).length;
    return total ? [{ label, colour: STYLES[label].colour, glyph: STYLES[label].glyph, count: total }] : [];
  });
  return {
    title,
    keys,
    news: standouts.map(({ topic }) => topic),
    look,
    together: (group) => ({ ...rest(group[0]), ...hiddenAmong(group) }),
    note: (topic) => byTopic.get(topic)?.note,
  };
}
