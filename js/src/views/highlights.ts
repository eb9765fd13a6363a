import { type Child, html } from "../dom";
import { count, isolated, plural, quoted } from "../format";
import { branchColour, palette } from "../model/operators";
import type { Session } from "../model/session";
import type { Topic } from "../model/topics";
import { ROOT, type Scene } from "../protocol";
import { button, operatorSwatch, swatch } from "./controls";
import { FIRST, section, topicEntry } from "./entries";

const bySize = (a: Topic, b: Topic) => b.size - a.size;

export function mainTopics(session: Session): Child {
  const entry = (topic: Topic) => {
    const parts = topic.children.toSorted(bySize).slice(0, 2 * FIRST);
    const names = parts.map(({ name }) => isolated(name)).join(" · ");
    return topicEntry(session, topic, swatch(branchColour(topic.branch)), count(topic.size), names);
  };
  return section("Main topics", session.now.topics.root.children.toSorted(bySize), entry, 13);
}

/** How a step reorganised the tree, in a line. */
export function summary(session: Session): Child[] {
  const { scene, state } = session.now;
  const { kind, rebuildAdvised } = state.timeline.steps[scene.step];
  const advice = "The tree has drifted far from its last build: regenerate() is likely to give a better one.";
  return [
    // The reader of an exported page has no taxonomy to rebuild.
    rebuildAdvised && session.host.live && html("p", "advice", {}, advice),
    kind === "add" &&
      button("Where did the batch go?", () => session.select(ROOT, { subset: "batch" }), "link lead"),
    reorganisation(scene),
  ];
}

/** The same, topic by topic. */
export function highlights(session: Session): Child[] {
  const { topics, scene } = session.now;
  const entry = topicEntry.bind(null, session);
  const made = topics.all.filter(({ before }) => before === null).sort(bySize);
  const renamed = topics.all.filter(({ id }) => id in scene.renamed).sort(bySize);
  const opener = ({ id }: Topic) =>
    Object.keys(palette.operators).find((name) => scene.operators[name]?.nodes.includes(id)) ??
    "insert_sibling";
  const opened = (topic: Topic) => entry(topic, operatorSwatch(opener(topic)), count(topic.size));
  return [
    section("Formed", made, opened),
    section("Merged away", scene.gone, ([name, size]) =>
      html(
        "div",
        "entry",
        {},
        operatorSwatch("merge_clusters"),
        html("bdi", "entry-name", {}, name),
        html("span", "numbers", {}, count(size)),
      ),
    ),
    section("Renamed", renamed, (topic) =>
      entry(topic, operatorSwatch("rename"), "", `was ${quoted(scene.renamed[topic.id])}`),
    ),
  ];
}

function reorganisation({ nodes, nodesBefore, gone, renamed }: Scene): Child {
  const reshaped = gone.length > 0 || nodes.before.includes(null) || Object.keys(renamed).length > 0;
  const after = nodes.id.length;
  const sizes =
    after === nodesBefore
      ? `still ${plural(after, "node")}`
      : `from ${plural(nodesBefore, "node")} to ${count(after)}`;
  return reshaped && html("p", "reorganised", {}, `Reorganised, ${sizes}`);
}
