import { type Child, html } from "../dom";
import { count, isolated, percent, quoted, signed } from "../format";
import { branchColour, palette } from "../model/operators";
import type { Session } from "../model/session";
import { newTopics, type Topic } from "../model/topics";
import { ROOT } from "../protocol";
import { button, operatorSwatch, swatch } from "./controls";

const FIRST = 4;
const MOST = 50;

/** What matters in a step: new topics, the fastest growth, and renames. For a fit, the main branches. */
export function highlights(session: Session): Child[] {
  const { topics, scene, state } = session.now;
  const bySize = (a: Topic, b: Topic) => b.size - a.size;
  // Not in the tree, which would unfold and scroll under a passing pointer.
  const point = (pointed: number | null) => session.now.picture === "sunburst" && session.set({ pointed });
  const entry = (topic: Topic, mark: HTMLElement, figure: string, remark = "") =>
    html(
      "button",
      "entry",
      {
        type: "button",
        title: topic.name,
        onclick: () => session.select(topic.id, { reveal: true }),
        onpointerenter: () => point(topic.id),
        onpointerleave: () => point(null),
      },
      mark,
      html(
        "span",
        "entry-text",
        {},
        html("bdi", "entry-name", {}, topic.name),
        remark && html("span", "reason quiet", {}, remark),
      ),
      html("span", "numbers", {}, figure),
    );

  if (scene.step === 0) {
    const branch = (topic: Topic) => {
      const parts = topic.children.toSorted(bySize).slice(0, 2 * FIRST);
      const names = parts.map(({ name }) => isolated(name)).join(" · ");
      return entry(topic, swatch(branchColour(topic.branch)), count(topic.size), names);
    };
    return [section("Main topics", topics.root.children.toSorted(bySize), branch, 13)];
  }
  const fresh = new Set(newTopics(scene));
  const made = topics.all.filter(({ before }) => before === null).sort(bySize);
  const gain = ({ size, before }: Topic) => (before ? size - before : 0);
  // Dividing by the root of the old size lets neither the largest nor the tiniest topics win every time.
  const pace = (topic: Topic) => gain(topic) / Math.sqrt(topic.before ?? 1);
  const grown = topics.all
    .filter((topic) => !topic.children.length && gain(topic) > 0)
    .sort((a, b) => pace(b) - pace(a));
  const renamed = topics.all.filter(({ id }) => id in scene.renamed).sort(bySize);
  const opener = ({ id }: Topic) =>
    Object.keys(palette.operators).find((name) => scene.operators[name]?.nodes.includes(id)) ??
    "insert_sibling";
  const opened = (topic: Topic) => entry(topic, operatorSwatch(opener(topic)), count(topic.size));
  const advice = "The tree has drifted far from its last build: regenerate() is likely to give a better one.";
  return [
    state.timeline.steps[scene.step].rebuildAdvised && html("p", "advice", {}, advice),
    state.timeline.steps[scene.step].kind === "add" &&
      button("Where did its documents go?", () => session.select(ROOT, { subset: "batch" }), "link lead"),
    section(
      "New topics",
      made.filter(({ id }) => fresh.has(id)),
      opened,
    ),
    section("Fastest growth", grown.slice(0, FIRST), (topic) => {
      const figure = `${signed(gain(topic))} (${percent(gain(topic) / (topic.before ?? 1))})`;
      return entry(topic, operatorSwatch("merge_doc"), figure);
    }),
    section(
      "Split off or regrouped",
      made.filter(({ id }) => !fresh.has(id)),
      opened,
    ),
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

function section<Item>(
  title: string,
  topics: Item[],
  entry: (topic: Item) => HTMLElement,
  first = FIRST,
): Child {
  if (!topics.length) return null;
  const list = html("ul", "entries");
  const more = button("", () => show(MOST), "link");
  function show(howMany: number): void {
    const next = topics.slice(list.children.length, list.children.length + howMany);
    list.append(...next.map((topic) => html("li", "", {}, entry(topic))));
    more.textContent = `${count(topics.length - list.children.length)} more`;
    more.hidden = list.children.length === topics.length;
  }
  show(topics.length === first + 1 ? first + 1 : first);
  return html("div", "", {}, html("h4", "heading", {}, title), list, more);
}
