/** The colour mode that shows what the latest batch really brought. */

import { mix } from "../drawing/theme";
import { count } from "../format";
import { type Finding, type Trends, VERDICTS } from "../protocol";
import { faded, type Look, type Paint, type PaintSource } from "./look";
import { palette } from "./operators";
import { contains, type Topic } from "./topics";

/** The share of the paper's colour in a topic that is only part of a finding. */
const PART_FADING = 0.6;

export function trend(view: PaintSource, { findings, remark }: Trends): Paint {
  const found = findings.flatMap((finding) => {
    const topic = view.topics.get(finding.node);
    return topic ? [{ ...finding, topic }] : [];
  });
  const own = (topic: Topic) => found.find((finding) => finding.topic === topic);

  /** A finding that is out of sight, or too small to see, must still be seen. */
  function badgeAmong(group: Topic[]): Look["badge"] {
    const finding = found.find(({ topic }) => group.some((above) => contains(above, topic)));
    if (!finding) return undefined;
    const { colour, glyph } = palette.verdicts[finding.verdict];
    return { fill: colour, glyph, operator: finding.verdict };
  }

  function look(topic: Topic, shut: boolean): Look {
    const finding = own(topic);
    if (finding) {
      const { colour, glyph } = palette.verdicts[finding.verdict];
      return { fill: colour, glyph, lit: finding.verdict, badge: badgeAmong([topic]) };
    }
    const badge = shut ? badgeAmong([topic]) : undefined;
    const whole = found.find((above) => contains(above.topic, topic));
    if (!whole) return { ...faded(view), badge };
    return { fill: mix(palette.verdicts[whole.verdict].colour, view.theme.paper, PART_FADING), badge };
  }

  const keys = VERDICTS.map((verdict) => ({
    label: verdict,
    ...palette.verdicts[verdict],
    count: found.filter((finding) => finding.verdict === verdict).length,
  }));
  return {
    title: remark || "the latest batch against those before",
    keys: keys.filter((key) => key.count > 0),
    news: found.map(({ topic }) => topic),
    look,
    together: (group) => ({ ...faded(view), badge: badgeAmong(group) }),
    note(topic) {
      const finding = own(topic);
      return finding && `${finding.verdict}: ${figuresOf(finding)}`;
    },
  };
}

export function figuresOf(finding: Finding): string {
  return `${count(finding.count)} against ${count(Math.round(finding.expected))} expected`;
}
