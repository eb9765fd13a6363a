import { type Child, svg } from "../dom";
import { stepNearest } from "../model/history";
import type { Timeline } from "../protocol";

/** The axis that the scrubber and the charts share: a place for each step, then one for each queued batch. */
export class Track {
  readonly left = 14;
  readonly pitch: number;
  readonly slots: number;

  constructor(
    readonly width: number,
    readonly height: number,
    readonly timeline: Timeline,
  ) {
    this.slots = timeline.steps.length + timeline.queue.length;
    // Room for a few steps to come, so that a young history does not stretch across the page.
    this.pitch = (width - this.left - 28) / Math.max(this.slots - 1, 3);
  }

  x(step: number): number {
    return this.left + step * this.pitch;
  }

  stepAt(x: number): number {
    return stepNearest(this.timeline, (x - this.left) / this.pitch);
  }
}

export function gridLine({ width }: Track, y: number, label: string): SVGElement[] {
  return [
    svg("path", "rule", { d: `M0,${y}H${width}` }),
    svg("text", "axis", { x: -6, y: y + 3.5, "text-anchor": "end" }, label),
  ];
}

export interface TrackState {
  /** Null while the chart is folded away. */
  tab: "ratio" | "growth" | null;
  track: Track;
}

export interface Chart {
  controls: HTMLElement;
  picture: SVGSVGElement;
  /** The lines of the tip for a step. */
  about(step: number): Child[];
}
