/** The corrections that need a second topic, whether it is dragged to, clicked or reached by keyboard. */

import { plural, quoted } from "../format";
import type { Session } from "./session";
import { contains, type Topic } from "./topics";
import type { Picking } from "./view";

export function moving(session: Session, topic: Topic): Picking {
  return {
    prompt: `Move ${quoted(topic.name)} under`,
    allows: (target) => !contains(topic, target) && target !== topic.parent,
    pick: ({ id }) => session.run("Moving…", "move", { node: topic.id, under: id }),
  };
}

export function merging(session: Session, topic: Topic): Picking {
  return {
    prompt: `Merge ${quoted(topic.name)} with`,
    allows: (target) => !contains(topic, target) && !contains(target, topic),
    pick: ({ id }) => session.run("Merging…", "merge", { nodes: [topic.id, id] }),
  };
}

export function assigning(session: Session, rows: number[]): Picking {
  return {
    prompt: `Move ${plural(rows.length, "document")} to`,
    allows: () => true,
    async pick({ id }) {
      if ((await session.run("Moving…", "assign", { rows, node: id })) === undefined) return;
      const moved = new Set(rows);
      session.choose({ ticked: session.now.ticked.filter((row) => !moved.has(row)) });
    },
  };
}

/** Once a topic has been made, the ticks have done their work. */
export async function commitPreview(session: Session): Promise<void> {
  const makesTopic = session.now.state.timeline.steps.at(-1)?.kind === "make_topic";
  const committed = (await session.run("Committing…", "commit", {})) !== undefined;
  if (committed && makesTopic) session.choose({ ticked: [] });
}
