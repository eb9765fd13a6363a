import { type Child, fill, html } from "../dom";
import { palette } from "../model/operators";
import type { Session } from "../model/session";
import { figuresOf, findings } from "../model/trends";
import { swatch } from "./controls";
import { section, topicEntry } from "./entries";

/** Fills an element with the topics that a batch really brought or changed, or says that there are none. */
export function showNews(element: HTMLElement, session: Session): void {
  const { state, scene } = session.now;
  fill(element, state.timeline.steps[scene.step].kind === "add" && news(session));
}

function news(session: Session): Child {
  const { trends, playing } = session.now;
  if (!trends?.findings.length) {
    const waiting = playing ? "Pause to see what stands out." : "Looking for what stands out…";
    return html("p", "reason", {}, trends?.remark ?? waiting);
  }
  return section("What stands out", findings(session.now), (finding) => {
    const { colour, glyph } = palette.verdicts[finding.verdict];
    return topicEntry(session, finding.topic, swatch(colour, glyph), finding.verdict, figuresOf(finding));
  });
}
