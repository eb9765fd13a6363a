import { scaleLog } from "d3-scale";
import { fill, html, refill, svg } from "../dom";
import { count, duration, plural, rounded } from "../format";
import { palette } from "../model/operators";
import type { Session } from "../model/session";
import type { Store } from "../model/store";
import type { Cost } from "../protocol";
import { button, enable, option } from "./controls";
import { type Chart, gridLine, type TrackState } from "./track";

const LINES = ["evolving", "regenerating"] as const;
/** Regenerating is measured unasked only while each point is this quick, and the points this few. */
const UNASKED = { seconds: 1, points: 12 };

/** The least room above and below the points: wide enough for the axis always to have a tick. */
const MARGIN = 1.6;

/** At most five round numbers for a log axis. */
function ticks(low: number, high: number): number[] {
  const first = Math.floor(Math.log10(low));
  const decades = Array.from(
    { length: Math.ceil(Math.log10(high)) - first + 1 },
    (_, i) => 10 ** (first + i),
  );
  const span = high / low;
  const multiples = span > 150 ? [1] : span > 25 ? [1, 3] : span > 5 ? [1, 2, 5] : [1, 1.5, 2, 3, 5, 7];
  const all = decades
    .flatMap((decade) => multiples.map((m) => m * decade))
    .filter((t) => t >= low && t <= high);
  return all.filter((_, i) => i % Math.ceil(all.length / 5) === 0);
}

/** r_QT for each batch: evolving the tree against regenerating it. */
export function ratioChart(session: Session, local: Store<TrackState>): Chart {
  const picture = svg("svg", "chart", { width: "100%", height: "100%", role: "img" });
  const controls = html("div", "chart-controls");
  const steps = () => local.now.track.timeline.steps;
  const missing = () => steps().filter((step) => step.evolving && !step.regenerating).length;
  let measure = "";
  let measuring = false;
  let asked = false;
  let failed = false;

  async function regenerate(): Promise<void> {
    const { regenerationSeconds: seconds } = session.now.state.timeline;
    const quick = seconds !== null && seconds < UNASKED.seconds && missing() <= UNASKED.points;
    const unasked = quick && !failed && local.now.tab === "ratio";
    if (seconds === null) asked = false;
    if (measuring || !session.ready || seconds === null || !(asked || unasked)) return;
    measuring = true;
    drawControls();
    // After the batch's own animation, which would otherwise share the processor with it.
    await new Promise((resolve) => setTimeout(resolve, asked ? 0 : 600));
    failed = session.signal.aborted || (await session.send("measure_regeneration", {})) === undefined;
    if (failed) asked = false;
    measuring = false;
    drawControls();
    setTimeout(regenerate);
  }

  function drawControls(): void {
    const names = Object.keys(steps().find((step) => step.evolving)?.evolving?.measures ?? {});
    if (!names.includes(measure)) measure = names[0] ?? "";
    const choose = () => {
      measure = select.value;
      draw();
    };
    const attributes = { "aria-label": "Quality measure", "data-key": "measure", onchange: choose };
    const select = html("select", "select plain", attributes, ...names.map((name) => option(name)));
    select.value = measure;
    const seconds = (local.now.track.timeline.regenerationSeconds ?? 0) * missing();
    const ask = button(
      asked ? "Stop measuring" : `Measure regenerating (about ${count(Math.ceil(seconds))} s)`,
      () => {
        asked = !asked;
        drawControls();
        regenerate();
      },
    );
    const keys = LINES.filter((line) => session.host.live || steps().some((step) => step[line])).map((line) =>
      html("span", `line-key ${line}`, { style: `--tie-dot:${palette[line]}` }, line),
    );
    const formula = [
      "r",
      html("sub", "", {}, "QT"),
      " = ",
      names.length > 1 ? select : measure,
      " per minute, log scale",
    ];
    refill(
      controls,
      ...(names.length ? [html("span", "quiet", {}, ...formula), ...keys] : []),
      session.host.live && missing() > 0 && (asked || !measuring) && enable(ask, session.ready),
    );
  }

  function draw(): void {
    const { track } = local.now;
    const points = (line: (typeof LINES)[number]) =>
      steps().flatMap((step, i) => {
        const ratio = step[line]?.measures[measure]?.ratio;
        return ratio ? [{ step: i, ratio }] : [];
      });
    const ratios = LINES.flatMap(points).map(({ ratio }) => ratio);
    picture.setAttribute("aria-label", `r_QT for each batch, by ${measure || "quality"}`);
    if (!ratios.length || !track.width) {
      const text = steps().some((step) => step.evolving)
        ? `${measure} is 0 at every batch, which a log scale cannot show.`
        : "Each batch adds a point here: evolving the tree against regenerating it.";
      fill(picture, svg("text", "axis", { x: "50%", y: "55%", "text-anchor": "middle" }, text));
      return;
    }
    const [low, high] = [Math.min(...ratios) / MARGIN, Math.max(...ratios) * MARGIN];
    const y = scaleLog([low, high], [track.height - 6, 4]);
    const grid = ticks(low, high).flatMap((tick) => gridLine(track, y(tick), rounded(tick)));
    const lines = LINES.flatMap((line) => {
      const at = points(line).map(({ step, ratio }) => [track.x(step), y(ratio), step]);
      const size = Math.max(1.5, Math.min(3.5, track.pitch / 3));
      const marks = at.map(([cx, cy, step]) =>
        svg("circle", `point ${line}`, { cx, cy, r: size, color: palette[line], "data-step": step }),
      );
      const d = at.length ? `M${at.map(([x, y]) => `${x},${y}`).join("L")}` : null;
      return [svg("path", `line ${line}`, { d, stroke: palette[line] }), ...marks];
    });
    fill(picture, ...grid, ...lines);
  }

  const describe = (line: string, { seconds, nodes, measures }: Cost) => {
    const { quality, ratio } = measures[measure];
    const parts = [`${measure} ${quality.toFixed(3)}`, duration(seconds), plural(nodes, "node")];
    return html(
      "div",
      "",
      {},
      `${line}: r_QT ${rounded(ratio)}`,
      html("div", "quiet", {}, parts.join(" · ")),
    );
  };

  local.watch(["track", "tab"], () => {
    drawControls();
    draw();
    regenerate();
  });
  session.watch(["busy", "link"], () => {
    regenerate();
    drawControls();
  });
  return {
    controls,
    picture,
    about: (step) =>
      LINES.map((line) => {
        const cost = steps()[step][line];
        return cost?.measures[measure] && describe(line, cost);
      }),
  };
}
