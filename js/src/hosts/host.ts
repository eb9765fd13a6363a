import type { Answer, Ask, Requests, Selection, State } from "../protocol";

/** "waiting": Python has not picked up a request, as when another cell is running. */
export type Link = "ready" | "waiting" | "gone";

export interface Listener {
  state(state: State): void;
  /** Python chose a node. */
  node(node: number | null): void;
  /** Python chose documents. */
  marked(marked: boolean): void;
  link(link: Link): void;
}

/** All that the views know of where they run: a notebook with a kernel, or a standalone page. */
export interface Host {
  /** Whether there is a taxonomy behind the page that commands can change. */
  readonly live: boolean;
  /** False for a page that was exported without them. */
  readonly texts: boolean;
  readonly state: State;
  /** The selection to start from, which outlives a page reload in a notebook. */
  readonly selection: Omit<Selection, "step">;
  request<Name extends keyof Requests>(name: Name, ask: Ask<Name>): Promise<Answer<Name>>;
  select(selection: Selection): void;
  listen(listener: Listener): void;
}
