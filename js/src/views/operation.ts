/** The cards of the step-through: what one operator is, why it ran, and what it changed. */

import { html } from "../dom";
import { count, plural, quoted, unbroken } from "../format";
import { styleOf } from "../model/operators";
import type { Session } from "../model/session";
import { type Act, acts } from "../model/story";
import { nameless, type Topics } from "../model/topics";
import { type Edit, LISTS, OUTSIDE, ROOT, type Story } from "../protocol";
import { operatorSwatch, tally } from "./controls";

const MOST_EFFECTS = 8;
const RULES = { far: "below μ − σ", within: "between the two", close: "above μ + σ" };

const CASES = [
  ["Simple merge", "it would hold. All of them join the topic."],
  [
    "Super-level restructuring",
    "it would fall, and some are far. Those form a topic beside it, and the rest join it.",
  ],
  [
    "Relabelling",
    "it would fall, none is far and some are close. They join, and its centroid and labels are renewed.",
  ],
  ["Sub-level restructuring", "it would fall, and all are within. They form a topic under it."],
];

export function routingCard({ now: { state, scene } }: Session, { routed }: Story): HTMLElement {
  const { policy } = state.timeline.steps[scene.step];
  const rules = policy === "tie" || policy === "tie+" ? listRules(routed) : [ownRule(policy)];
  return html(
    "div",
    "card",
    {},
    html("p", "card-title", {}, html("strong", "", {}, "First, each document finds its closest topic")),
    ...rules,
    ...(policy === "tie" ? publishedRules() : []),
    html(
      "p",
      "quiet",
      {},
      "The tree is shown as it was before the batch. Click a lit topic to see where its documents fell, or go on to the operators.",
    ),
  );
}

function ownRule(policy: string | null): HTMLElement {
  const text = ` has its own rule for that, and for what happens next. Each operator's card gives its reason.`;
  return html("p", "", {}, html("code", "", {}, policy), text);
}

function listRules(routed: Story["routed"]): HTMLElement[] {
  const tallies = LISTS.map((list, i) => {
    const total = Object.values(routed).reduce((sum, lists) => sum + lists[i], 0);
    return html(
      "li",
      "",
      {},
      tally(list, html("strong", "", {}, `${count(total)} ${list}`), `: ${RULES[list]}`),
    );
  });
  return [
    html(
      "p",
      "",
      {},
      "A topic's centroid is the mean of its documents. Their similarities to it have a mean, the cohesion μ, and a deviation σ. A newcomer's similarity is set against those:",
    ),
    html("ul", "entries", {}, ...tallies),
  ];
}

function publishedRules(): HTMLElement[] {
  const cases = CASES.map(([name, rule]) => html("li", "", {}, html("strong", "", {}, name), `: ${rule}`));
  return [
    html(
      "p",
      "card-title",
      {},
      html("strong", "", {}, "Then, would its newcomers lower a topic's cohesion?"),
    ),
    html("ul", "cases", {}, ...cases),
    html(
      "p",
      "",
      {},
      "TIE stores each centroid with its μ and σ, and only ",
      html("code", "", {}, "alter_centroid"),
      " renews them. So the figures that judge a batch may be older than the topic's documents.",
    ),
  ];
}

export function operationCard(session: Session, act: Act): HTMLElement {
  const { operator, reason, edits, moves, within } = act;
  const { topics, story } = session.now;
  const name = naming(topics, act);
  const figures = operator === "alter_centroid" && story?.recentred[act.node]?.map((it) => it.toFixed(3));
  const beside =
    operator === "insert_sibling" && topics.get(within.cause)?.parent && within.cause !== act.node;
  const effects = [
    ...(figures ? [`${name(act.node)} will judge the next batch by μ ${figures[0]} ± σ ${figures[1]}.`] : []),
    ...edits.flatMap((edit) => edited(edit, name, beside ? `beside ${name(within.cause)}, ` : "")),
    ...moves.map(([from, to, documents]) => {
      if (from === OUTSIDE) return `${name(to)} took ${plural(documents, "new document")}.`;
      const where = to === OUTSIDE ? "" : ` for ${name(to)}`;
      return `${plural(documents, "document")} left ${name(from)}${where}.`;
    }),
  ];
  if (effects.length > MOST_EFFECTS) {
    effects.push(`And ${plural(effects.splice(MOST_EFFECTS - 1).length, "more change")}.`);
  }
  if (!effects.length) effects.push("The tree's shape, documents and labels stayed as they were.");
  return html(
    "div",
    "card",
    { "data-operator": operator },
    within.finding && chain(session, act),
    html(
      "p",
      "card-title",
      {},
      operatorSwatch(operator),
      html("span", "", {}, html("code", "", {}, operator), ` ${styleOf(operator).meaning}`),
    ),
    html("h4", "heading", {}, "Why"),
    html("p", "", {}, unbroken(within.finding + reason)),
    html("h4", "heading", {}, "What it changed"),
    html("ul", "entries", {}, ...effects.map((effect) => html("li", "effect", {}, unbroken(effect)))),
  );
}

/** What a card calls each node. Where two of its nodes have one name, their numbers tell them apart. */
function naming(topics: Topics, { node, within, edits, moves }: Act): (node: number | null) => string {
  const gone = new Map(edits.map(({ node, before }) => [node, before?.[1]]));
  const nameOf = (id: number) => topics.get(id)?.name || gone.get(id) || nameless(id);
  const places = edits.flatMap(({ node, before, after }) => [node, before?.[0], after?.[0]]);
  const mentioned = [node, within.cause, ...places, ...moves.flatMap((move) => move.slice(0, 2))];
  const ids = [...new Set(mentioned)].filter((id) => typeof id === "number");
  return (given) => {
    const id = given ?? ROOT;
    const name = nameOf(id);
    if (name === nameless(id)) return name;
    const isShared = ids.some((other) => other !== id && nameOf(other) === name);
    return isShared ? `${quoted(name)} (node ${id})` : quoted(name);
  };
}

/** The operators of a case, with the one that has just acted marked. */
function chain(session: Session, act: Act): HTMLElement {
  const links = acts(session.now.story)
    .filter(({ within }) => within === act.within)
    .map(({ operator, stop }) => {
      const attributes = {
        type: "button",
        "aria-current": stop === act.stop && "step",
        "data-key": `stop ${stop}`,
      };
      return html(
        "li",
        "",
        {},
        html("button", "", { ...attributes, onclick: () => session.stepTo(stop) }, operator),
      );
    });
  return html("ol", "chain", { "aria-label": "This case's operators" }, ...links);
}

function edited(
  { node, before, after, gained, lost }: Edit,
  name: (node: number | null) => string,
  beside: string,
): string[] {
  if (!after) return [`${name(node)} is gone.`];
  if (!before) return [`${name(node)} opened ${beside}under ${name(after[0])}.`];
  return [
    before[0] !== after[0] && `${name(node)} moved from ${name(before[0])} to ${name(after[0])}.`,
    before[1] !== after[1] &&
      (before[1] ? `${name(node)} was ${quoted(before[1])}.` : `It is named ${name(node)}.`),
    gained.length > 0 && `${name(node)} gained the labels: ${gained.join(", ")}.`,
    lost.length > 0 && `${gained.length ? "It" : name(node)} lost: ${lost.join(", ")}.`,
  ].filter((effect) => effect !== false);
}
