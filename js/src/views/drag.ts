import { fill, html, set } from "../dom";
import { quoted } from "../format";
import type { Session } from "../model/session";
import type { Topic } from "../model/topics";
import type { Picking } from "../model/view";

export type Drag = (start: PointerEvent, picking: Picking) => void;

/** A press that wanders less than this is a click. */
const SLACK_PX = 8;

/** Lets a topic or a document be dragged onto a topic in `frame`. */
export function dragging(session: Session, frame: HTMLElement): Drag {
  return (start, picking) => {
    const root = frame.closest(".tie-explorer") as HTMLElement;
    // A finger that moves is scrolling; the inspector's buttons do the same corrections.
    if (!session.editable || session.now.picking || start.button !== 0 || start.pointerType === "touch")
      return;
    const ghost = html("div", "ghost");
    const gesture = new AbortController();
    let target: Topic | undefined;

    function move({ clientX, clientY }: PointerEvent): void {
      if (!ghost.isConnected && Math.hypot(clientX - start.clientX, clientY - start.clientY) < SLACK_PX)
        return;
      const under = (root.getRootNode() as Document | ShadowRoot).elementFromPoint(clientX, clientY);
      const mark = frame.contains(under) ? under?.closest<SVGElement>("[data-node]") : null;
      const topic = session.now.topics.get(Number(mark?.dataset.node));
      target = topic && picking.allows(topic) ? topic : undefined;
      const { left, top } = root.getBoundingClientRect();
      fill(ghost, `${picking.prompt} ${target ? quoted(target.name) : "…"}`);
      set(ghost, { style: `left:${clientX - left}px;top:${clientY - top}px`, "data-allowed": !!target });
      set(root, { "data-dragging": true }).append(ghost);
    }

    function end(): void {
      gesture.abort();
      if (!ghost.isConnected) return;
      ghost.remove();
      set(root, { "data-dragging": false });
      // The browser follows the release with a click, which would change the selection.
      const swallow = (event: Event) => event.stopPropagation();
      root.addEventListener("click", swallow, { capture: true, signal: AbortSignal.timeout(50) });
    }

    const options = { signal: gesture.signal, capture: true };
    addEventListener("pointermove", move, options);
    addEventListener("pointercancel", end, options);
    addEventListener("keydown", end, options);
    addEventListener(
      "pointerup",
      () => {
        end();
        if (target) picking.pick(target);
      },
      options,
    );
  };
}
