import { fill, html, onResize, refill, set } from "../dom";
import type { Session } from "../model/session";
import { Store } from "../model/store";
import { segments } from "./controls";
import { growthChart } from "./growth-chart";
import { player } from "./player";
import { ratioChart } from "./ratio-chart";
import { scrubber } from "./scrubber";
import { showTip } from "./tooltip";
import { Track, type TrackState } from "./track";

/** History along the bottom: a chart above the scrubber, on one axis, and the queue's controls. */
export function timeline(session: Session): HTMLElement {
  const first = session.now.state.timeline;
  // Whoever plays a queue is watching how the batches go. Otherwise the picture has the chart's room.
  const local = new Store<TrackState>({
    tab: first.queue.length ? "ratio" : null,
    track: new Track(0, 0, first),
  });
  const charts = { ratio: ratioChart(session, local), growth: growthChart(session, local) };
  const head = html("div", "timeline-head");
  const tabs = html("div", "chart-tabs");
  const plot = html("div", "plot");
  const tip = html("div", "tip", { hidden: true, role: "tooltip" });
  const slider = scrubber(session, local);
  const element = html("div", "timeline", {}, tabs, head, plot, slider, player(session), tip);

  const measure = (width: number, height: number) =>
    local.set({ track: new Track(width, height, session.now.state.timeline) });
  // The chart may have no height, and the scrubber needs the axis all the same.
  for (const part of [plot, slider])
    onResize(part, session.signal, () => measure(slider.clientWidth, plot.clientHeight));
  session.watch(["state"], () => {
    measure(local.now.track.width, local.now.track.height);
    element.hidden = local.now.track.slots < 2;
  });
  local.watch(["tab"], () => {
    const { tab } = local.now;
    const names: [NonNullable<TrackState["tab"]>, string][] = [
      ["ratio", "Quality for time"],
      ["growth", "Growth"],
    ];
    const choose = (chosen: TrackState["tab"]) => local.set({ tab: chosen === tab ? null : chosen });
    refill(tabs, segments("Chart", names, tab, choose));
    fill(head, tab && charts[tab].controls);
    fill(plot, tab && charts[tab].picture);
    set(element, { "data-open": tab !== null });
  });

  const stepAt = (event: MouseEvent) =>
    local.now.track.stepAt(event.clientX - slider.getBoundingClientRect().left);
  let wanted: number | undefined;
  let travelling = false;
  // One request at a time, for wherever the pointer is by then: a quick scrub leaves no backlog.
  async function scrub(event: PointerEvent): Promise<void> {
    wanted = stepAt(event);
    if (travelling) return;
    travelling = true;
    session.set({ playing: false });
    while (wanted !== undefined) {
      const step = wanted;
      wanted = undefined;
      if (step !== session.now.scene.step) await session.travel(step);
    }
    travelling = false;
  }
  for (const area of [plot, slider]) {
    set(area, {
      onpointerdown(event: PointerEvent) {
        if (event.button !== 0) return;
        area.setPointerCapture(event.pointerId);
        scrub(event);
      },
      onpointermove(event: PointerEvent) {
        if (area.hasPointerCapture(event.pointerId)) scrub(event);
        const step = stepAt(event);
        const title = html("strong", "", { dir: "auto" }, session.now.state.timeline.steps[step].title);
        showTip(tip, element, event, title, ...charts[local.now.tab ?? "ratio"].about(step));
      },
      onpointerleave: () => set(tip, { hidden: true }),
    });
  }
  return element;
}
