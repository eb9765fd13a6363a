import { fill, html, set, svg } from "../dom";
import { Lettering } from "../drawing/lettering";
import { stepAfter, stepBefore } from "../model/history";
import type { Session } from "../model/session";
import type { Store } from "../model/store";
import type { TrackState } from "./track";

const Y = 10;
/** Batches that are closer than this are told by the rail alone. */
const CROWDED_PX = 4;
/** The room for a step's title. In a crowd the numbers are longer. */
const TITLE_PX = { least: 56, crowded: 96 };

/** A dot for each batch and a diamond for each correction; hollow when undone or still queued. */
export function scrubber(session: Session, local: Store<TrackState>): HTMLElement {
  const lettering = new Lettering(10.5, 600);
  const picture = svg("svg", "", { height: 34, width: "100%", "aria-hidden": "true" });
  const element = html(
    "div",
    "scrubber",
    { role: "slider", tabindex: 0, "aria-label": "History", "aria-valuemin": 0 },
    picture,
  );

  function draw(): void {
    const { track } = local.now;
    const { steps, position, queue, held } = track.timeline;
    const shown = Math.min(session.now.scene.step, steps.length - 1);
    set(element, {
      "aria-valuemax": steps.length - 1,
      "aria-valuenow": shown,
      "aria-valuetext": steps[shown].title,
    });
    if (!track.width) return;
    const titles = [...steps.map(({ title }) => title), ...queue];
    const radius = Math.max(2, Math.min(4, track.pitch / 3));
    const isBatch = (i: number) => ["fit", "add", undefined].includes(steps[i]?.kind);
    const marked = held ?? [...titles.keys()].filter((i) => track.pitch >= CROWDED_PX || !isBatch(i));
    const marks = marked.map((i) => {
      const state = i <= position ? "done" : i < steps.length ? "undone" : "queued";
      const attributes = { transform: `translate(${track.x(i)},${Y})`, "data-state": state };
      return isBatch(i)
        ? svg("circle", "stop", { ...attributes, r: radius })
        : svg("path", "stop", { ...attributes, d: `M0,${-radius}L${radius},0 0,${radius} ${-radius},0Z` });
    });
    const room = track.pitch < CROWDED_PX ? TITLE_PX.crowded : TITLE_PX.least;
    const every = Math.ceil(room / track.pitch);
    const labels = titles.flatMap((title, i) => {
      if ((i - shown) % every) return [];
      const text = lettering.cut(title, every * track.pitch - 8);
      // A name at either end is nudged inwards, as far as its neighbour leaves room.
      const half = lettering.width(text) / 2;
      const x = Math.max(half - 12, Math.min(track.width + 8 - half, track.x(i)));
      const fitted = lettering.cut(text, every * track.pitch - 8 - 2 * Math.abs(x - track.x(i)));
      const attributes = { x, y: 30, "text-anchor": "middle", "data-current": i === shown };
      return svg("text", "axis", attributes, fitted);
    });
    fill(
      picture,
      svg("path", "rail", { d: `M${track.x(0)},${Y}H${track.x(track.slots - 1)}` }),
      svg("path", "rail done", { d: `M${track.x(0)},${Y}H${track.x(position)}` }),
      ...marks,
      svg("circle", "thumb", { cx: track.x(shown), cy: Y, r: 7 }),
      ...labels,
    );
  }

  element.addEventListener("keydown", (event) => {
    const { scene, state } = session.now;
    const to = {
      ArrowLeft: stepBefore(state.timeline, scene.step),
      ArrowRight: stepAfter(state.timeline, scene.step),
      Home: 0,
      End: state.timeline.steps.length - 1,
    }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    if (to !== scene.step) session.travel(to);
  });
  local.watch(["track"], draw);
  session.watch(["scene"], draw);
  return element;
}
