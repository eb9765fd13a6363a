/** The colour mode that lights each topic by the operator that touched it. */

import { mix, type Theme } from "../drawing/theme";
import { faded, type Key, type Look, type Paint, type PaintSource } from "./look";
import { branchColour, byRank, isStructural, stronger, styleOf } from "./operators";
import { actAt } from "./story";
import type { Topic } from "./topics";

/** How many topics may be named beside the picture. */
const MOST_NEWS = 30;
/** The share of the paper's colour in a topic that only stands for a change out of sight. */
const HINT_FADING = 0.4;
/** The same in an untouched topic after a correction, when people find their way by the branches. */
const BRANCH_FADING = 0.8;

export function changes(view: PaintSource): Paint {
  const { state, scene, topics, theme } = view;
  const touchedBy = operatorsByNode(view);
  const strongestUnder = topics.rollUp(({ id }) => touchedBy.get(id), stronger);
  const singledOut = Boolean(actAt(view) || view.only);
  const correction = !["add", "regenerate"].includes(state.timeline.steps[scene.step].kind);

  /** `lit` is a topic's own operator, and `strongest` the strongest among all that it stands for. */
  function lookOf(lit: string | undefined, strongest: string | undefined): Look {
    const below = strongest === lit ? undefined : strongest;
    const mustBeSeen = strongest && (singledOut || isStructural(strongest));
    const badge = mustBeSeen ? { ...markOf(strongest, theme), operator: strongest } : undefined;
    if (lit) return { ...markOf(lit, theme), lit, below, badge };
    if (below && !badge) return { fill: mix(markOf(below, theme).fill, theme.paper, HINT_FADING), below };
    return { ...faded(view), below, badge };
  }

  function isNews({ id }: Topic): boolean {
    const operator = touchedBy.get(id);
    return operator !== undefined && (singledOut || operator.startsWith("insert_"));
  }

  return {
    title: "operators",
    news: topics.all
      .filter(isNews)
      .sort((a, b) => b.size - a.size)
      .slice(0, MOST_NEWS),
    keys: keysOf(view),
    look(topic, shut) {
      const own = touchedBy.get(topic.id);
      const look = lookOf(own, shut ? strongestUnder.get(topic) : own);
      if (!correction || !look.faded) return look;
      return { ...look, fill: mix(branchColour(topic.branch), theme.paper, BRANCH_FADING) };
    },
    together: (group) => lookOf(undefined, group.map((topic) => strongestUnder.get(topic)).reduce(stronger)),
  };
}

/** The operator to show on each node: the one just stepped to, the legend's choice, or else its strongest. */
function operatorsByNode(view: PaintSource): Map<number, string> {
  const act = actAt(view);
  if (act) return new Map(act.touched.map((node) => [node, act.operator]));
  const { operators } = view.scene;
  const weakestFirst = view.only ? [view.only] : Object.keys(operators).sort(byRank).reverse();
  const byNode = new Map<number, string>();
  for (const operator of weakestFirst) {
    for (const node of operators[operator].nodes) byNode.set(node, operator);
  }
  return byNode;
}

function keysOf({ scene, theme }: PaintSource): Key[] {
  return Object.keys(scene.operators)
    .sort(byRank)
    .map((operator) => {
      const { fill, glyph } = markOf(operator, theme);
      return { label: operator, operator, colour: fill, glyph, count: scene.operators[operator].count };
    });
}

function markOf(operator: string, theme: Theme): { fill: string; glyph: string } {
  const { colour, dark = colour, glyph } = styleOf(operator);
  return { fill: theme.dark ? dark : colour, glyph };
}
