import { type Child, fill, html } from "../dom";
import { count } from "../format";
import { showsNews } from "../model/look";
import type { Session } from "../model/session";
import { alsoFormed, figuresOf, findings, STYLES } from "../model/trends";
import type { Selection } from "../protocol";
import { swatch } from "./controls";
import { section, topicEntry } from "./entries";

/** More than its two lines hold. */
const EXAMPLE_CHARACTERS = 300;

/** The topics that a batch really brought or changed, or word that there are none. */
export function news(session: Session): HTMLElement {
  const [tested, others] = [html("div", "news"), html("div")];
  session.watch(["scene", "trends", "playing"], () => {
    const { state, scene } = session.now;
    fill(tested, state.timeline.steps[scene.step].kind === "add" && standouts(session));
  });
  session.watch(["topics", "trends", "colour", "only"], () =>
    fill(others, showsNews(session.now) && formed(session)),
  );
  return html("div", "", {}, tested, others);
}

function formed(session: Session): Child {
  const title = session.now.trends?.findings.length ? "Other topics formed" : "Topics formed";
  return section(title, alsoFormed(session.now), (topic) =>
    topicEntry(session, topic, swatch(STYLES.formed.colour, STYLES.formed.glyph), count(topic.size)),
  );
}

function standouts(session: Session): Child {
  const { trends, playing } = session.now;
  if (!trends?.findings.length) {
    const waiting = playing ? "Pause to see what stands out." : "Looking for what stands out…";
    return html("p", "reason", {}, trends?.remark ?? waiting);
  }
  return section("What stands out", findings(session.now), (finding) => {
    const { colour, glyph } = STYLES[finding.verdict];
    const entry = topicEntry(
      session,
      finding.topic,
      swatch(colour, glyph),
      finding.verdict,
      figuresOf(finding),
    );
    if (finding.verdict !== "falling" && session.host.texts)
      entry.querySelector(".tie-entry-text")?.append(example(session, finding.node));
    return entry;
  });
}

/** The most typical of the documents that the batch brought to a topic says more than its name can. */
function example(session: Session, node: number): HTMLElement {
  const element = html("span", "example reason", { dir: "auto" });
  const { step } = session.now.scene;
  const selection: Selection = { step, node, subset: "batch", query: "", marked: false, rows: [] };
  session.lookUp("documents", { selection, start: 0, count: 1 }).then((page) => {
    fill(element, page?.documents[0]?.excerpt.slice(0, EXAMPLE_CHARACTERS));
  });
  return element;
}
