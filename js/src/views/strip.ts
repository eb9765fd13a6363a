import { scaleLinear } from "d3-scale";
import { area, curveMonotoneX } from "d3-shape";
import { type Child, html, svg } from "../dom";
import { count } from "../format";
import { palette } from "../model/operators";
import { type Details, LISTS } from "../protocol";
import { icon, tally } from "./controls";

const [TOP, BASE, DOTS, HEIGHT] = [15, 46, 18, 78];

interface Setting {
  width: number;
  stepping: boolean;
  /** Whether it is drawn, or folded away under its caption. */
  open: boolean;
  fold(): void;
}

/** A density by Silverman's rule, since the bare counts of a few documents are mostly noise. */
function smoothed(histogram: number[], deviation: number) {
  const documents = histogram.reduce((a, b) => a + b);
  const width = Math.max(0.4, 0.9 * deviation * documents ** -0.2 * histogram.length);
  return histogram.map((_, i) => ({
    at: (i + 0.5) / histogram.length,
    documents: histogram.reduce((sum, held, j) => sum + held * Math.exp(-(((i - j) / width) ** 2) / 2), 0),
  }));
}

/** TIE's picture of a topic: its documents' similarities, μ ± σ, and where the batch's documents fell. */
export function strip(details: Details, { width, stepping, open, fold }: Setting): Child {
  const { histogram, mean, deviation, dots, lists, judged } = details;
  if (mean === null || deviation === null) return null;
  const bins = smoothed(histogram, deviation);
  const [low, high] = [mean - deviation, mean + deviation];
  const held = [
    ...bins.filter((_, i) => histogram[i]).map(({ at }) => at),
    ...dots.map((dot) => dot.similarity),
  ];
  const domain = [Math.min(low, ...held) - 0.04, Math.max(high, ...held) + 0.04];
  const x = scaleLinear(domain, [0, width]);
  const y = scaleLinear([0, Math.max(...bins.map((bin) => bin.documents))], [BASE, TOP + 3]);
  const shape = area<(typeof bins)[number]>(
    ({ at }) => x(at),
    BASE,
    ({ documents }) => y(documents),
  );
  const floor = BASE + (dots.length ? DOTS : 0);
  const word = (text: string, at: number, anchor: string) =>
    svg("text", "axis", { x: at, y: 10, "text-anchor": anchor }, text);
  const summary = `μ ${mean.toFixed(3)}   σ ${deviation.toFixed(3)}`;

  const picture = svg(
    "svg",
    "strip",
    {
      viewBox: `0 0 ${width} ${HEIGHT - BASE - DOTS + floor}`,
      role: "img",
      "aria-label": `Similarities: ${summary}`,
    },
    svg("rect", "band", { x: x(low), y: TOP, width: Math.max(1, x(high) - x(low)), height: floor - TOP }),
    svg("path", "density", { d: shape.curve(curveMonotoneX)(bins) }),
    svg("path", "rule", { d: `M0,${BASE}H${width}` }),
    svg("path", "mean", { d: `M${x(mean)},${TOP}V${floor}` }),
    x(low) > 24 && word("far", 0, "start"),
    word("μ ± σ", Math.max(18, Math.min(width - 18, x(mean))), "middle"),
    x(high) < width - 36 && word("close", width, "end"),
    ...dots.map(({ similarity, list }, i) =>
      svg(
        "circle",
        "dot",
        // Multiples of the golden ratio spread the dots evenly in height.
        {
          cx: x(similarity),
          cy: BASE + 4 + ((i * 0.618) % 1) * (DOTS - 8),
          r: 2.6,
          fill: palette.lists[list],
          "data-list": list,
        },
        svg("title", "", {}, `${list}: ${similarity.toFixed(3)}`),
      ),
    ),
    ...x
      .ticks(5)
      .filter((tick) => x(tick) > 10 && x(tick) < width - 10 && tick >= 0 && tick <= 1)
      .map((tick) => svg("text", "axis", { x: x(tick), y: floor + 11, "text-anchor": "middle" }, `${tick}`)),
  );
  const arrivals = LISTS.map((list) => tally(list, `${count(lists[list])} ${list}`));
  const title = judged ? "Similarity before the batch" : `Similarity${stepping ? " after the step" : ""}`;
  const attributes = { type: "button", "aria-expanded": `${open}`, "data-key": "strip", onclick: fold };
  const handle = html("button", "quiet", attributes, icon("right"), title);
  return html(
    "figure",
    "figure",
    {},
    html("figcaption", "caption", {}, handle, html("span", "numbers", {}, summary)),
    open && picture,
    open &&
      dots.length > 0 &&
      html("div", "tallies", {}, html("span", "quiet", {}, "Arrived here:"), ...arrivals),
  );
}
