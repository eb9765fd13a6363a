import type { Scene, Shading } from "../protocol";

type Fetch = (step: number, column: string) => Promise<Shading | undefined>;

/** The metadata columns' values for each scene, asked for once, and ahead of time if possible. */
export class Shadings {
  private readonly asked = new WeakMap<Scene, Map<string, Promise<Shading | undefined>>>();

  constructor(private readonly fetch: Fetch) {}

  async get(scene: Scene, column: string): Promise<Shading | undefined> {
    const columns = this.asked.get(scene) ?? new Map();
    this.asked.set(scene, columns);
    if (!columns.has(column)) columns.set(column, this.fetch(scene.step, column));
    const shading = await columns.get(column);
    if (!shading) columns.delete(column);
    return shading;
  }

  /** One column at a time, so that whatever the user asks for next waits for one at most. */
  async prepare(scene: Scene, columns: string[], wanted: () => boolean): Promise<void> {
    for (const column of columns) {
      if (!wanted()) return;
      const shading = await this.get(scene, column);
      if (!shading) return;
    }
  }
}
