import { Topics } from "../model/topics";
import {
  type Answer,
  type Ask,
  type Details,
  type Dot,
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
  type Trends,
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
    trends: Trends;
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

  trends({ step }: Ask<"trends">) {
    return this.archive.steps[step].trends;
  }

  curves({ step, nodes }: Ask<"curves">) {
    const [placed, topics] = [this.placed(step), Topics.of(this.scene({ step }))];
    return nodes.map((node) => this.curve(step, placed, idsUnder(topics, node)));
  }

  private curve(step: number, placed: Int32Array, under: Set<number>) {
    if (!under.size) return [];
    const later = this.archive.steps.slice(1, step + 1).map(({ fresh }) => fresh);
    const fitted = later.find(([first, end]) => end > first)?.[0] ?? placed.length;
    const shares = [[0, fitted], ...later].map(([first, end], at) => {
      const homes = placed.subarray(first, end).filter((home) => home !== OUTSIDE);
      return { step: at, count: homes.filter((home) => under.has(home)).length, total: homes.length };
    });
    return shares.filter(({ total }) => total > 0);
  }

  documents({ selection, start, count }: Ask<"documents">) {
    const { ids, texts, steps } = this.archive;
    const { fresh } = steps[selection.step];
    const placed = this.placed(selection.step);
    const [rows, judged] = [this.rows(selection, placed), this.arrived(selection)];
    const documents = rows.slice(start, start + count).map((row) => ({
      row,
      id: ids[row],
      excerpt: texts?.[row] ?? "(text left out)",
      node: placed[row],
      fresh: fresh[0] <= row && row < fresh[1],
      judged: judged?.get(row) ?? null,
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

  private under(step: number, node: number | null): Set<number> {
    return idsUnder(Topics.of(this.scene({ step })), node ?? ROOT);
  }

  /** How the subset's documents were judged, the farthest first, if it is one of arrivals. */
  private arrived({ step, node, subset }: Selection): Map<number, Dot> | undefined {
    if (["all", "own", "batch"].includes(subset)) return undefined;
    const { arrived } = this.archive.steps[step];
    const nodes = arrived.some(([, closest]) => closest === node)
      ? new Set([node])
      : this.under(step - 1, node);
    const wanted = arrived.filter(([, at, list]) => nodes.has(at) && [list, "arrived"].includes(subset));
    return new Map(
      wanted.sort((a, b) => a[3] - b[3]).map(([row, , list, similarity]) => [row, { list, similarity }]),
    );
  }

  private rows(selection: Selection, placed: Int32Array): number[] {
    const { step, node, subset, query, rows } = selection;
    if (rows.length) return rows;
    const { ids, texts, ranking, steps } = this.archive;
    const under = subset === "own" ? new Set([node]) : this.under(step, node);
    const first = subset === "batch" ? steps[step].fresh[0] : 0;
    const inside = [
      ...(this.arrived(selection)?.keys() ?? ranking.filter((row) => row >= first && under.has(placed[row]))),
    ];
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    if (!words.length) return inside;
    this.lowered ??= (texts ?? ids).map((text) => text.toLowerCase());
    const lowered = this.lowered;
    return inside.filter((row) => ids[row] === query || words.every((word) => lowered[row].includes(word)));
  }
}

function idsUnder(topics: Topics, node: number): Set<number> {
  const topic = topics.get(node);
  return new Set(topic ? topics.under(topic).map(({ id }) => id) : []);
}

export function pageHost(archive: Archive): Host {
  const lookups = new ArchiveLookups(archive);
  return {
    live: false,
    texts: !!archive.texts,
    state: { ...archive.state, scene: lookups.scene({ step: archive.state.timeline.position }) },
    selection: { node: null, subset: "all", query: "", marked: false, rows: [] },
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
