/** The steps that can be shown. A page of a long history holds only some. */

import type { Timeline } from "../protocol";

function stops({ steps, held }: Timeline): number[] {
  return held ?? [...steps.keys()];
}

export function stepAfter(timeline: Timeline, step: number): number {
  return stops(timeline).find((stop) => stop > step) ?? step;
}

export function stepBefore(timeline: Timeline, step: number): number {
  return stops(timeline).findLast((stop) => stop < step) ?? step;
}

export function stepNearest(timeline: Timeline, place: number): number {
  return stops(timeline).reduce((a, b) => (Math.abs(b - place) < Math.abs(a - place) ? b : a));
}
