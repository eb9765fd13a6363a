import { Topics } from "../model/topics";
import {
  type Answer,
  type Ask,
  type Details,
  type List,
  type Lookups,
  OUTSIDE,
  type Requests,
  ROOT,
  type Scene,
  type Selection,
  type Series,
  type Shading,
  type State,
  type Story,
} from "../protocol";
import type { Host } from "./host";

/** All that a standalone page holds. Rows are numbered afresh, so that removed documents leave no gap. */
export interface Archive {
  state: Omit<State, "scene">;
  growth: Series[];
  steps: {
    scene: Scene & { story: Story };
    details: Record<number, Details>;
    shadings: Record<string, Shading>;
    /** The rows whose node differs from the step before, and where they are now. */
    moved: [rows: number[], nodes: number[]];
    /** The first row that the step's batch brought, and the row after its last. */
    fresh: [number, number];
    /** The routed rows, each with its closest node and its list there. */
    arrived: [row: number, closest: number, list: List, similarity: number][];
  }[];
  ids: string[];
  texts: string[] | null;
  /** Every row, the most typical of its own topic first. */
  ranking: number[];
  metadata: Record<string, (string | number | null)[]>;
}

/** Answers the look-ups from an archive, as the kernel would. */
class ArchiveLookups implements Lookups {
  private lowered?: string[];

  constructor(private readonly archive: Archive) {}

  scene({ step }: Ask<"scene">) {
    return this.archive.steps[step].scene;
  }

  story({ step }: Ask<"story">) {
    return this.archive.steps[step].scene.story;
  }

  details({ step, node }: Ask<"details">) {
    return this.archive.steps[step].details[node];
  }

  shading({ step, column }: Ask<"shading">) {
    return this.archive.steps[step].shadings[column];
  }

  growth() {
    return this.archive.growth;
  }

  documents({ selection, subset, start, count }: Ask<"documents">) {
    const { ids, texts, steps } = this.archive;
    const { arrived, fresh } = steps[selection.step];
    const placed = this.placed(selection.step);
    const isFresh = (row: number) => fresh[0] <= row && row < fresh[1];
    const here = arrived.filter(
      ([, node, list]) => node === selection.node && [list, "arrived"].includes(subset),
    );
    const judged = new Map(
      here.sort((a, b) => a[3] - b[3]).map(([row, , list, similarity]) => [row, { list, similarity }]),
    );
    const rows =
      subset === "all" || subset === "batch"
        ? this.rows(selection, placed).filter((row) => subset === "all" || isFresh(row))
        : [...judged.keys()];
    const documents = rows.slice(start, start + count).map((row) => ({
      row,
      id: ids[row],
      excerpt: texts?.[row] ?? `Document ${ids[row]}`,
      node: placed[row],
      fresh: isFresh(row),
      judged: judged.get(row) ?? null,
    }));
    return { total: rows.length, documents };
  }

  document({ row }: Ask<"document">) {
    const { texts, metadata } = this.archive;
    const fields = Object.entries(metadata)
      .filter(([, values]) => values[row] !== null)
      .map(([name, values]): [string, string] => [name, `${values[row]}`]);
    return { text: texts?.[row] ?? "The texts were left out of this file.", fields };
  }

  find({ selection }: Ask<"find">) {
    const placed = this.placed(selection.step);
    const rows = this.rows(selection, placed);
    const counts: Record<number, number> = {};
    for (const row of rows) counts[placed[row]] = (counts[placed[row]] ?? 0) + 1;
    return { total: rows.length, counts };
  }

  table({ selection, start, count }: Ask<"table">) {
    const { ids, texts, metadata } = this.archive;
    const placed = this.placed(selection.step);
    const topics = Topics.of(this.scene(selection));
    const all = [...Object.entries(texts ? { text: texts } : {}), ...Object.entries(metadata)];
    const rows = this.rows(selection, placed);
    return {
      total: rows.length,
      header: ["id", "node", "topic", ...all.map(([name]) => name)],
      rows: rows
        .slice(start, start + count)
        .map((row) => [
          ids[row],
          placed[row],
          topics.name(placed[row]),
          ...all.map(([, values]) => values[row]),
        ]),
    };
  }

  private placed(step: number): Int32Array {
    const placed = new Int32Array(this.archive.ids.length).fill(OUTSIDE);
    for (const { moved } of this.archive.steps.slice(0, step + 1)) {
      for (const [i, row] of moved[0].entries()) placed[row] = moved[1][i];
    }
    return placed;
  }

  private rows({ step, node, query, rows }: Selection, placed: Int32Array): number[] {
    if (rows.length) return rows;
    const topics = Topics.of(this.scene({ step }));
    const under = new Set(topics.under(topics.get(node ?? ROOT) ?? topics.root).map(({ id }) => id));
    const inside = this.archive.ranking.filter((row) => under.has(placed[row]));
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    if (!words.length) return inside;
    this.lowered ??= (this.archive.texts ?? this.archive.ids).map((text) => text.toLowerCase());
    const lowered = this.lowered;
    return inside.filter((row) => words.every((word) => lowered[row].includes(word)));
  }
}

export function pageHost(archive: Archive): Host {
  const lookups = new ArchiveLookups(archive);
  return {
    live: false,
    state: { ...archive.state, scene: lookups.scene({ step: archive.state.timeline.position }) },
    selection: { node: null, query: "", marked: false, rows: [] },
    // The views offer no command where the host is not live, so every name is a look-up's.
    request: async <Name extends keyof Requests>(name: Name, ask: Ask<Name>) =>
      lookups[name as keyof Lookups](ask as never) as Answer<Name>,
    select() {},
    listen() {},
  };
}

/** The archive travels as gzipped JSON in base64, so no user's text is ever part of the page's markup. */
export async function unpack(packed: string): Promise<Archive> {
  const { body } = await fetch(`data:application/gzip;base64,${packed}`);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).json();
}
