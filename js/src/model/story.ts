import type { Case, Operation, Story } from "../protocol";

/** An operator in its context. The step-through's cursor is at `stop` once it has acted. */
export interface Act extends Operation {
  stop: number;
  within: Case;
}

const flattened = new WeakMap<Story, Act[]>();

/** A story's operators, in order. */
export function acts(story: Story | null): Act[] {
  if (!story) return [];
  const known = flattened.get(story);
  if (known) return known;
  const all: Act[] = [];
  for (const within of story.cases) {
    for (const operation of within.operations) all.push({ ...operation, within, stop: all.length + 1 });
  }
  flattened.set(story, all);
  return all;
}

/** The operator that acted last. */
export function actAt({ story, cursor }: { story: Story | null; cursor: number | null }): Act | undefined {
  return cursor ? acts(story)[cursor - 1] : undefined;
}
