import { acts } from "../model/story";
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
import type { Lexicon } from "./query";
import { Search } from "./search";

/** One of the steps that a page holds. */
interface HeldStep {
  scene: Scene & { story: Story };
  /** These two have only the nodes for which they differ from the steps before. */
  details: Record<number, Details>;
  typical: Record<number, number[]>;
  shadings: Record<string, Shading>;
  trends: Trends;
  /** The rows whose node differs from the held step before, and where they are now. */
  moved: [rows: number[], nodes: number[]];
  /** The routed rows, the farthest first, each with its closest node and its list there. */
  arrived: [row: number, closest: number, list: List, similarity: number][];
}

/** All that a standalone page holds. Rows are numbered afresh, so that removed documents leave no gap. */
export interface Archive {
  state: Omit<State, "scene">;
  growth: Series[];
  steps: HeldStep[];
  /** For every step, held or not, how many of the rows had arrived. */
  ends: number[];
  ids: string[];
  texts: string[] | null;
  lexicon: Lexicon;
  metadata: Record<string, (string | number | null)[]>;
}

/** Answers the look-ups from an archive, as the kernel would. */
class ArchiveLookups implements Lookups {
  private search?: Search;

  constructor(private readonly archive: Archive) {}

  scene({ step }: Ask<"scene">) {
    return this.at(step).scene;
  }

  story({ step }: Ask<"story">) {
    return this.at(step).scene.story;
  }

  details({ step, node }: Ask<"details">) {
    return this.at(step, ({ details }) => node in details).details[node];
  }

  shading({ step, column }: Ask<"shading">) {
    return this.at(step).shadings[column];
  }

  growth() {
    return this.archive.growth;
  }

  trends({ step }: Ask<"trends">) {
    return this.at(step).trends;
  }

  curves({ step, nodes }: Ask<"curves">) {
    const [placed, topics] = [this.placed(step), Topics.of(this.scene({ step }))];
    const ends = this.archive.ends.slice(0, step + 1);
    function byStep(node: number): number[] {
      const under = idsUnder(topics, node);
      const brought = ends.map((end, at) => placed.subarray(ends[at - 1] ?? 0, end));
      return under.size ? brought.map((homes) => homes.filter((home) => under.has(home)).length) : [];
    }
    return { totals: byStep(ROOT), counts: nodes.map(byStep) };
  }

  documents({ selection, start, count }: Ask<"documents">) {
    const { ids, texts } = this.archive;
    const placed = this.placed(selection.step);
    const judged = this.arrived(selection);
    let rows = this.rows(selection, placed);
    if (rows.length && !judged && !selection.query && !selection.rows.length) {
      const node = selection.node ?? ROOT;
      rows = among(this.at(selection.step, ({ typical }) => node in typical).typical[node], rows);
    }
    const documents = rows.slice(start, start + count).map((row) => ({
      row,
      id: ids[row],
      excerpt: texts?.[row] ?? "(text left out)",
      node: placed[row],
      fresh: row >= this.firstFresh(selection.step),
      judged: judged?.get(row) ?? null,
    }));
    return { total: rows.length, documents, sought: this.sought(selection) };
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
    return { total: rows.length, counts, sought: this.sought(selection) };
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

  /** The latest held step up to this one that `has` what is wanted. */
  private at(step: number, has = (_: HeldStep) => true): HeldStep {
    return this.archive.steps.findLast((held) => held.scene.step <= step && has(held)) as HeldStep;
  }

  private placed(step: number): Int32Array {
    const placed = new Int32Array(this.archive.ids.length).fill(OUTSIDE);
    for (const { moved } of this.archive.steps.filter(({ scene }) => scene.step <= step)) {
      for (const [i, row] of moved[0].entries()) placed[row] = moved[1][i];
    }
    return placed;
  }

  /** The first of the rows that a step's batch brought; past the last row if it brought none. */
  private firstFresh(step: number): number {
    const { ends, state } = this.archive;
    return ends[state.timeline.steps[step].kind === "add" ? step - 1 : step];
  }

  /** How the subset's documents were judged, the farthest first, if it is one of arrivals. */
  private arrived({ step, node, subset }: Selection): Map<number, Dot> | undefined {
    if (["all", "own", "batch"].includes(subset)) return undefined;
    const { arrived, scene } = this.at(step);
    const nodes = arrived.some(([, closest]) => closest === node)
      ? new Set([node])
      : idsUnder(Topics.of(scene, acts(scene.story)), node ?? ROOT);
    const wanted = arrived.filter(([, at, list]) => nodes.has(at) && [list, "arrived"].includes(subset));
    return new Map(wanted.map(([row, , list, similarity]) => [row, { list, similarity }]));
  }

  private rows(selection: Selection, placed: Int32Array): number[] {
    const { step, node, subset, query, rows } = selection;
    if (rows.length) return rows.filter((row) => placed[row] !== OUTSIDE);
    const under =
      subset === "own" ? new Set([node]) : idsUnder(Topics.of(this.scene({ step })), node ?? ROOT);
    const first = subset === "batch" ? this.firstFresh(step) : 0;
    const inside = [
      ...(this.arrived(selection)?.keys() ??
        [...placed.keys()].filter((row) => row >= first && under.has(placed[row]))),
    ];
    return query ? among(this.results(query).rows, inside) : inside;
  }

  private sought({ query }: Selection) {
    return query ? this.results(query).sought : [];
  }

  private results(query: string) {
    const { lexicon, ids, texts } = this.archive;
    this.search ??= new Search(lexicon, ids, texts ?? undefined);
    return this.search.results(query);
  }
}

function among(ordered: number[], rows: number[]): number[] {
  const wanted = new Set(rows);
  return ordered.filter((row) => wanted.has(row));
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
