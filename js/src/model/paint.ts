/** Which colour mode is on. */

import { mix } from "../drawing/theme";
import { rounded } from "../format";
import { changes } from "./changes";
import { columnOf, type Look, type Paint, type PaintSource, showsNews } from "./look";
import { branchColour } from "./operators";
import { column, growth, scale } from "./scales";
import { matches, routing } from "./tallies";
import type { Topic } from "./topics";
import { news, trend } from "./trends";

/** Shares of the paper's colour in a branch's. More tells levels apart better, and branches worse. */
const LIGHTENING = { start: 0.08, perLevel: 0.08, betweenSiblings: 0.04, most: 0.55, onDarkPaper: 0.06 };

export function paintOf(view: PaintSource): Paint {
  if (view.found) return matches(view, view.found);
  if (view.cursor === 0 && view.story) return routing(view, view.story.routed);
  if (view.cursor !== null) return changes(view);
  if (view.colour === "trend") return trend(view);
  if (view.colour === "growth") return growth(view);
  if (view.colour === "cohesion") return scale(view, "cohesion μ", (topic) => topic.cohesion, rounded);
  const name = columnOf(view.colour);
  if (name !== null && view.shading) return column(view, name, view.shading);
  // A fit touches every node alike, so there the branches say more.
  if (!["changes", "operators"].includes(view.colour) || view.scene.step === 0) return branches(view);
  return showsNews(view) ? news(view) : changes(view);
}

function branches({ theme }: PaintSource): Paint {
  const overall = theme.dark ? LIGHTENING.onDarkPaper : 0;
  const look = (topic: Topic): Look => ({
    fill: mix(branchColour(topic.branch), theme.paper, lightening(topic) + overall),
  });
  return { title: "", keys: [], look, together: ([first]) => look(first) };
}

function lightening({ depth, id }: Topic): number {
  if (depth < 2) return 0;
  const { start, perLevel, betweenSiblings, most } = LIGHTENING;
  return Math.min(most, start + depth * perLevel + (id % 3) * betweenSiblings);
}
