const DURATION_MS = 550;

function ease(t: number): number {
  return t < 0.5 ? 4 * t ** 3 : 1 - (2 - 2 * t) ** 3 / 2;
}

/** One animation at a time: starting another leaves the first where it was. */
export class Motion {
  private frame = 0;

  /** Calls `draw` at each frame with a time up to 1; at once with 1 if `still`, or if the user prefers less motion. */
  run(still: boolean, draw: (t: number) => void): void {
    cancelAnimationFrame(this.frame);
    if (still || matchMedia("(prefers-reduced-motion: reduce)").matches) {
      draw(1);
      return;
    }
    const start = performance.now();
    const tick = () => {
      const t = Math.min(1, (performance.now() - start) / DURATION_MS);
      draw(ease(t));
      if (t < 1) this.frame = requestAnimationFrame(tick);
    };
    this.frame = requestAnimationFrame(tick);
  }
}

export function between<Shape extends Record<keyof Shape, number>>(from: Shape, to: Shape, t: number): Shape {
  const shape = { ...to };
  for (const key in to) shape[key] = (from[key] + (to[key] - from[key]) * t) as Shape[typeof key];
  return shape;
}

export function same<Shape extends Record<keyof Shape, number>>(a: Shape, b: Shape): boolean {
  for (const key in a) if (a[key] !== b[key]) return false;
  return true;
}
