/** A topic's share of each batch, all counted by the tree on show. */

import { scaleLinear } from "d3-scale";
import { line } from "d3-shape";
import { type Child, html, svg } from "../dom";
import { count, percent } from "../format";
import type { Share } from "../model/shares";
import type { Step } from "../protocol";

const MARGIN = 3;
const SMALL = { width: 72, height: 20 };
const LARGE = { width: 120, height: 30 };

/** For the inspector: with its figures, and a dot for each batch. */
export function curve(shares: Share[], steps: Step[]): Child {
  if (shares.length < 2) return null;
  const { picture, points } = plot(shares, LARGE);
  const dots = shares.map((share, i) => {
    const figures = `${count(share.count)} of ${count(share.total)} (${percent(fraction(share))})`;
    const [first, last] = [steps[share.first], steps[share.last]];
    const when = first === last ? first.title : `${first.title} to ${last.title}`;
    const title = svg("title", "", {}, `${when}: ${figures}`);
    return svg("circle", "curve-dot", { cx: points[i][0], cy: points[i][1], r: 2.5 }, title);
  });
  picture.append(...dots);
  return html("div", "curve", {}, html("p", "", { "aria-hidden": "true" }, caption(shares)), picture);
}

/** For a line of the outline: with a dot for the latest batch. */
export function sparkline(shares: Share[]): Child {
  if (shares.length < 2) return null;
  const { picture, points } = plot(shares, SMALL);
  const [cx, cy] = points[points.length - 1];
  picture.append(
    svg("circle", "", { cx, cy, r: 2, fill: "currentColor" }),
    svg("title", "", {}, caption(shares)),
  );
  return picture;
}

/** The scale starts from 0, so that chance does not look like change. */
function plot(shares: Share[], { width, height }: typeof SMALL) {
  const values = shares.map(fraction);
  const x = scaleLinear([0, shares.length - 1], [MARGIN, width - MARGIN]);
  const y = scaleLinear([0, Math.max(...values) || 1], [height - MARGIN, MARGIN]);
  const points = values.map((value, i): [number, number] => [x(i), y(value)]);
  const d = line().digits(1)(points);
  const picture = svg(
    "svg",
    "",
    { width, height, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": caption(shares) },
    svg("path", "", { d: `${d}V${y(0)}H${x(0)}Z`, fill: "currentColor", opacity: 0.12 }),
    svg("path", "", { d, fill: "none", stroke: "currentColor", "stroke-width": 1.25 }),
  );
  return { picture, points };
}

function fraction({ count, total }: Share): number {
  return count / total;
}

function caption(shares: Share[]): string {
  const [first, last] = [shares[0], shares[shares.length - 1]].map((share) => percent(fraction(share)));
  const of = shares.some(({ first, last }) => first !== last) ? "each run of batches" : "each batch";
  return `Share of ${of}: ${first} at first, ${last} in the latest`;
}
