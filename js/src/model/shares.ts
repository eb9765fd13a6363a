/** A topic's share of the documents over time. */

import type { Curves } from "../protocol";

/** A topic's documents among those that the steps from `first` to `last` brought. */
export interface Share {
  first: number;
  last: number;
  count: number;
  total: number;
}

/** More points than this would be a scribble, and each from too few documents to mean much. */
const MOST_POINTS = 24;

/** For each node, its share of each batch, or of each run of batches where there are many. */
export function sharesOf({ totals, counts }: Curves): Share[][] {
  const batches = [...totals.keys()].filter((step) => totals[step] > 0);
  const points = Math.min(batches.length, MOST_POINTS);
  const edge = (point: number) => Math.floor((point * batches.length) / points);
  const runs = Array.from({ length: points }, (_, point) => batches.slice(edge(point), edge(point + 1)));
  const sum = (run: number[], byStep: number[]) => run.reduce((sum, step) => sum + byStep[step], 0);
  const share = (run: number[], own: number[]) => ({
    first: run[0],
    last: run[run.length - 1],
    count: sum(run, own),
    total: sum(run, totals),
  });
  return counts.map((own) => (own.length ? runs.map((run) => share(run, own)) : []));
}
