/** What Python and the browser say to each other. `tie_widget/view/` builds the other side. */

export const ROOT = 0;
/** Where a document is before it arrives and after it is removed. */
export const OUTSIDE = -1;
/** In place of a branch, for the documents that are in no topic. */
export const NO_TOPIC = -2;
export const LISTS = ["far", "within", "close"] as const;
export type List = (typeof LISTS)[number];

export const PICTURES = ["sunburst", "tree", "outline"] as const;
export type PictureName = (typeof PICTURES)[number];

/** The tree after one step of history, and what that step did to it. */
export interface Scene {
  step: number;
  /** Columns, a parent before its children. `before` is the size a step earlier, null for a new node. */
  nodes: {
    id: number[];
    parent: (number | null)[];
    name: string[];
    own: number[];
    before: (number | null)[];
    cohesion: (number | null)[];
    branch: number[];
  };
  /** How many nodes there were a step earlier. */
  nodesBefore: number;
  pinned: number[];
  /** The former names of the nodes that this step renamed. */
  renamed: Record<number, string>;
  /** The largest of the nodes that this step did away with. */
  gone: [name: string, size: number][];
  operators: Record<string, { count: number; nodes: number[] }>;
  /** Null when too long to keep in a trait: the `story` look-up has it. */
  story: Story | null;
}

export interface Story {
  /** How many of the batch's documents were far, within and close, by their closest node. */
  routed: Record<number, [number, number, number]>;
  /** The μ and σ that `alter_centroid` left each of its nodes with. */
  recentred: Record<number, [mean: number, deviation: number]>;
  cases: Case[];
}

/** Operators that follow from one finding, such as a row of TIE's table; or an operator on its own. */
export interface Case {
  /** The node whose statistics led to it. */
  cause: number;
  /** The sentence that its operators' reasons share. Empty for an operator on its own. */
  finding: string;
  operations: Operation[];
}

export interface Operation {
  operator: string;
  node: number;
  touched: number[];
  reason: string;
  edits: Edit[];
  moves: [from: number, to: number, count: number][];
}

export type Place = [parent: number | null, name: string];

export interface Edit {
  node: number;
  before: Place | null;
  after: Place | null;
  gained: string[];
  lost: string[];
}

/** What one way of reaching a tree cost, and its quality and r_QT under each measure's name. */
export interface Cost {
  seconds: number;
  nodes: number;
  measures: Record<string, { quality: number; ratio: number }>;
}

export interface Step {
  kind: string;
  title: string;
  policy: string | null;
  documents: number;
  skipped: number;
  rebuildAdvised: boolean;
  seconds: number;
  evolving: Cost | null;
  regenerating: Cost | null;
}

export interface Timeline {
  /** Undone steps included: they lie after `position`. */
  steps: Step[];
  position: number;
  queue: string[];
  /** The steps that a page can show, ascending. A notebook can show all. */
  held?: number[];
  /** The name of the batch that Play would add, which may be an undone one. A page has none of these three. */
  next?: string | null;
  /** The titles of the undone steps that the next change would drop for good. */
  atStake?: { steps: string[]; documents: number };
  /** Whether the taxonomy has changed since the preview on show was made. */
  stale?: boolean;
  /** A guess at the seconds that the next missing point of the regeneration line would take. */
  regenerationSeconds: number | null;
}

export interface State {
  /** Changes whenever the taxonomy does, and never otherwise. */
  revision: number;
  scene: Scene;
  timeline: Timeline;
  columns: string[];
  preview: boolean;
  /** The picture to open on, if Python named one. */
  picture?: PictureName | null;
}

/** A search's words. A text has one if it has any of its `forms` as a word, or the letters `typed`. */
export type Sought = { forms: string[]; typed: string | null }[];

/** A set of documents, counted by the node that holds them. */
export interface Found {
  total: number;
  counts: Record<number, number>;
  sought: Sought;
}

export interface Dot {
  similarity: number;
  list: List;
}

export interface Details {
  labels: string[];
  /** A sentence on the topic, or nothing. */
  description: string;
  /** Over similarities from 0 to 1. */
  histogram: number[];
  mean: number | null;
  deviation: number | null;
  /** Whether μ and σ are those that the batch was judged by, rather than today's. */
  judged: boolean;
  lists: Record<List, number>;
  dots: Dot[];
}

export interface DocumentRow {
  row: number;
  id: string;
  excerpt: string;
  node: number;
  fresh: boolean;
  /** In a list of the documents that arrived at a node. */
  judged: Dot | null;
}

export interface Page {
  total: number;
  documents: DocumentRow[];
  sought: Sought;
}

/** Each node's value for a metadata column: a mean, or the index of its commonest category and its share. */
export type Shading =
  | { kind: "number" | "date"; values: Record<number, number> }
  | { kind: "category"; categories: string[]; values: Record<number, [index: number, share: number]> };

export interface Series {
  name: string;
  branch: number;
  sizes: number[];
}

export const VERDICTS = ["new", "rising", "falling"] as const;

/** A topic whose share of a batch differs from before by more than chance. */
export interface Finding {
  node: number;
  verdict: (typeof VERDICTS)[number];
  count: number;
  expected: number;
}

export interface Trends {
  findings: Finding[];
  /** A sentence for when there are none. */
  remark: string;
}

/** For each step, how many of the documents that it brought are still there: in all, and under each node. */
export interface Curves {
  totals: number[];
  counts: number[][];
}

/** Which documents: a subset of those under a node, narrowed by a search, by Python's choice or by ticks. */
export interface Selection {
  step: number;
  node: number | null;
  subset: Subset;
  query: string;
  marked: boolean;
  rows: number[];
  /** Whether the step-through is on, which selects a topic for each operator. */
  stepping?: boolean;
}

/**
 * "own" is those in none of the node's children; "batch" those that the batch left under it; "arrived" those
 * closest to it, or else to one under it.
 */
export type Subset = "all" | "own" | "batch" | "arrived" | List;

/** Look-ups change nothing, and a standalone page answers them too. */
export interface Lookups {
  scene(ask: { step: number }): Scene;
  story(ask: { step: number }): Story;
  details(ask: { step: number; node: number }): Details;
  documents(ask: { selection: Selection; start: number; count: number }): Page;
  document(ask: { step: number; row: number }): { text: string; fields: [string, string][] };
  find(ask: { selection: Selection }): Found;
  shading(ask: { step: number; column: string }): Shading;
  growth(ask: object): Series[];
  /** Of the latest batch at a step. */
  trends(ask: { step: number }): Trends;
  curves(ask: { step: number; nodes: number[] }): Curves;
  table(ask: { selection: Selection; start: number; count: number }): {
    total: number;
    header: string[];
    rows: (string | number | null)[][];
  };
}

/** What has to be known before a file can be previewed or a batch played, such as its text column. */
export interface Question {
  key: string;
  text: string;
  /** The likeliest first. There are none where the user only has to agree. */
  choices: [value: string, label: string][];
}

/** A document whose category is in doubt. */
export interface Doubt {
  row: number;
  text: string;
  /** Up to two nodes; `confidence` is in the first. */
  likeliest: number[];
  confidence: number;
}

export interface Commands {
  doubts(ask: { seen: number[] }): { documents: Doubt[]; categories: [node: number, name: string][] };
  preview_followers(ask: object): null;
  preview_topic(ask: { name: string; rows: number[]; search: string | null }): null;
  play(ask: { answer?: string }): Question | null;
  measure_regeneration(ask: object): null;
  restore(ask: { step: number }): null;
  undo(ask: object): null;
  redo(ask: object): null;
  rename(ask: { node: number; name: string }): null;
  move(ask: { node: number; under: number }): null;
  merge(ask: { nodes: number[] }): null;
  split(ask: { node: number }): null;
  pin(ask: { node: number }): null;
  unpin(ask: { node: number }): null;
  assign(ask: { rows: number[]; node: number }): null;
  upload(ask: { name: string; size: number; start: number; data: string }): null;
  preview(ask: { pasted: boolean; answers: Record<string, string> }): Question | null;
  withdraw(ask: object): null;
  commit(ask: object): null;
  discard(ask: object): null;
}

export type Requests = Lookups & Commands;
export type Ask<Name extends keyof Requests> = Parameters<Requests[Name]>[0];
export type Answer<Name extends keyof Requests> = ReturnType<Requests[Name]>;
