/** The cards of the step-through: what one operator is, why it ran, and what it changed. */

import { html } from "../dom";
import { count, plural, quoted } from "../format";
import { styleOf } from "../model/operators";
import type { Session } from "../model/session";
import { type Act, acts } from "../model/story";
import { NAMELESS } from "../model/topics";
import { type Edit, LISTS, OUTSIDE, type Story } from "../protocol";
import { operatorSwatch, tally } from "./controls";

const MOST_EFFECTS = 8;
const RULES = { far: "below μ − σ", within: "between the two", close: "above μ + σ" };

export function routingCard({ routed }: Story): HTMLElement {
  const tallies = LISTS.map((list, i) => {
    const total = Object.values(routed).reduce((sum, lists) => sum + lists[i], 0);
    return html(
      "li",
      "",
      {},
      tally(list, html("strong", "", {}, `${count(total)} ${list}`), `: ${RULES[list]}`),
    );
  });
  return html(
    "div",
    "card",
    {},
    html("p", "card-title", {}, html("strong", "", {}, "First, each document finds its closest topic")),
    html(
      "p",
      "",
      {},
      "Its similarity to that topic's centroid is set against the topic's cohesion μ and deviation σ:",
    ),
    html("ul", "entries", {}, ...tallies),
    html(
      "p",
      "quiet",
      {},
      "The tree is shown as it was before the batch. Click a lit topic to see where its documents fell, or go on to the operators.",
    ),
  );
}

export function operationCard(session: Session, act: Act): HTMLElement {
  const { operator, reason, edits, moves, within } = act;
  const { topics } = session.now;
  const gone = new Map(edits.map(({ node, before }) => [node, before?.[1]]));
  const name = (node: number | null) => {
    const known = topics.get(node)?.name || gone.get(node ?? OUTSIDE) || `node ${node}`;
    return known === NAMELESS ? "the new topic" : quoted(known);
  };
  const effects = [
    ...edits.flatMap((edit) => edited(edit, name)),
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
    html("p", "", {}, within.finding, reason),
    html("h4", "heading", {}, "What it changed"),
    html("ul", "entries", {}, ...effects.map((effect) => html("li", "effect", {}, effect))),
  );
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
): string[] {
  if (!after) return [`${name(node)} is gone.`];
  if (!before) return [`${name(node)} opened under ${name(after[0])}.`];
  return [
    before[0] !== after[0] && `${name(node)} moved from ${name(before[0])} to ${name(after[0])}.`,
    before[1] !== after[1] &&
      (before[1] ? `${name(node)} was ${quoted(before[1])}.` : `It is named ${name(node)}.`),
    gained.length > 0 && `${name(node)} gained the labels: ${gained.join(", ")}.`,
    lost.length > 0 && `${gained.length ? "It" : name(node)} lost: ${lost.join(", ")}.`,
  ].filter((effect) => effect !== false);
}
