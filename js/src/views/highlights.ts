import { type Child, html } from "../dom";
import { count, isolated, plural, quoted } from "../format";
import { branchColour, palette } from "../model/operators";
import type { Session } from "../model/session";
import type { Topic } from "../model/topics";
import { ROOT, type Scene } from "../protocol";
import { button, operatorSwatch, swatch } from "./controls";
import { FIRST, section, topicEntry } from "./entries";

/** How a step reorganised the tree. For a fit, the main branches. */
export function highlights(session: Session): Child[] {
  const { topics, scene, state } = session.now;
  const bySize = (a: Topic, b: Topic) => b.size - a.size;
  const entry = topicEntry.bind(null, session);

  if (scene.step === 0) {
    const branch = (topic: Topic) => {
      const parts = topic.children.toSorted(bySize).slice(0, 2 * FIRST);
      const names = parts.map(({ name }) => isolated(name)).join(" · ");
      return entry(topic, swatch(branchColour(topic.branch)), count(topic.size), names);
    };
    return [section("Main topics", topics.root.children.toSorted(bySize), branch, 13)];
  }
  const made = topics.all.filter(({ before }) => before === null).sort(bySize);
  const renamed = topics.all.filter(({ id }) => id in scene.renamed).sort(bySize);
  const opener = ({ id }: Topic) =>
    Object.keys(palette.operators).find((name) => scene.operators[name]?.nodes.includes(id)) ??
    "insert_sibling";
  const opened = (topic: Topic) => entry(topic, operatorSwatch(opener(topic)), count(topic.size));
  const advice = "The tree has drifted far from its last build: regenerate() is likely to give a better one.";
  return [
    session.host.live && state.timeline.steps[scene.step].rebuildAdvised && html("p", "advice", {}, advice),
    state.timeline.steps[scene.step].kind === "add" &&
      button("Where did its documents go?", () => session.select(ROOT, { subset: "batch" }), "link lead"),
    reorganisation(scene),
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
