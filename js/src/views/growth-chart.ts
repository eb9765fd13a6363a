import { scaleLinear } from "d3-scale";
import { area, curveMonotoneX } from "d3-shape";
import { fill, html, svg } from "../dom";
import { count } from "../format";
import { branchColour } from "../model/operators";
import type { Session } from "../model/session";
import { latest, type Store } from "../model/store";
import type { Series } from "../protocol";
import { swatch } from "./controls";
import { type Chart, gridLine, type TrackState } from "./track";

/** The main topics' sizes through history, stacked, in their branch colours. */
export function growthChart(session: Session, local: Store<TrackState>): Chart {
  const picture = svg("svg", "chart", {
    width: "100%",
    height: "100%",
    role: "img",
    "aria-label": "Growth of the main topics",
  });
  const loading = latest();
  let series: Series[] = [];
  let loaded: number | undefined;

  function draw(): void {
    const { track } = local.now;
    let floor = (series[0]?.sizes ?? []).map(() => 0);
    const layers = series.map(({ sizes }) => {
      const layer = sizes.map((size, step): [number, number] => [floor[step], floor[step] + size]);
      floor = layer.map(([, top]) => top);
      // A history of one step would have no width.
      return layer.length > 1 ? layer : [layer[0], layer[0]];
    });
    const y = scaleLinear([0, Math.max(1, ...floor)], [track.height - 1, 5]);
    const x = (step: number) => (floor.length > 1 ? track.x(step) : track.x(0) + 20 * step - 10);
    const shape = area<[number, number]>(
      (_, step) => x(step),
      ([low]) => y(low),
      ([, top]) => y(top),
    );
    shape.curve(curveMonotoneX);
    fill(
      picture,
      ...y
        .ticks(2)
        .filter(Boolean)
        .flatMap((tick) => gridLine(track, y(tick), count(tick))),
      ...layers.map((layer, i) =>
        svg("path", "layer", { d: shape(layer), fill: branchColour(series[i].branch) }),
      ),
    );
  }

  local.watch(["tab", "track"], () => {
    const { revision } = session.now.state;
    if (local.now.tab !== "growth") return;
    draw();
    if (loaded === revision) return;
    loaded = revision;
    loading(session.lookUp("growth", {}), (answer) => {
      series = answer;
      draw();
    });
  });
  return {
    controls: html(
      "div",
      "chart-controls quiet",
      {},
      "Documents in each main topic, in the colours of “branch”",
    ),
    picture,
    about: (step) =>
      series
        .filter(({ sizes }) => sizes[step])
        .toReversed()
        .map(({ name, branch, sizes }) =>
          html(
            "div",
            "tip-line",
            {},
            swatch(branchColour(branch)),
            html("bdi", "entry-name", {}, name),
            html("span", "numbers", {}, count(sizes[step])),
          ),
        ),
  };
}
