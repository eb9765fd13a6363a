import { scaleLinear } from "d3-scale";
import { line } from "d3-shape";
import { type Child, html, svg } from "../dom";
import { count, percent } from "../format";
import type { Share, Step } from "../protocol";

const [SIDE, TOP, BASE, HEIGHT] = [4, 5, 31, 34];

/** A topic's share of each batch, all counted by the tree on show. */
export function curve(shares: Share[], steps: Step[], width: number): Child {
  if (shares.length < 2) return null;
  const values = shares.map((share) => share.count / share.total);
  const x = scaleLinear([0, shares.length - 1], [SIDE, width - SIDE]);
  const y = scaleLinear([0, Math.max(...values) || 1], [BASE, TOP]);
  const dots = shares.map((share, i) => {
    const figures = `${count(share.count)} of ${count(share.total)} (${percent(values[i])})`;
    const title = svg("title", "", {}, `${steps[share.step].title}: ${figures}`);
    return svg("circle", "curve-dot", { cx: x(i), cy: y(values[i]), r: 3 }, title);
  });
  const ends = `${percent(values[0])} at first, ${percent(values[values.length - 1])} in the latest`;
  const caption = `Share of each batch: ${ends}`;
  return html(
    "div",
    "curve",
    {},
    html("p", "reason quiet", {}, caption),
    svg(
      "svg",
      "",
      { width: "100%", viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": caption },
      svg("line", "curve-base", { x1: SIDE, x2: width - SIDE, y1: BASE, y2: BASE }),
      svg("path", "curve-line", { d: line<number>((_, i) => x(i), y)(values) }),
      ...dots,
    ),
  );
}
