import { type Child, fill, html, set } from "../dom";
import { plural, quoted, signed } from "../format";
import { byRank } from "../model/operators";
import type { Session } from "../model/session";
import type { Topic } from "../model/topics";
import { operatorSwatch } from "./controls";
import { markAt } from "./picture";

/** Shows a tip beside the pointer, kept inside `bounds`. */
export function showTip(tip: HTMLElement, bounds: HTMLElement, event: MouseEvent, ...content: Child[]): void {
  fill(set(tip, { hidden: false }), ...content);
  const box = bounds.getBoundingClientRect();
  const [x, y] = [event.clientX - box.left, event.clientY - box.top];
  const left = x + 16 + tip.offsetWidth > box.width ? Math.max(0, x - 12 - tip.offsetWidth) : x + 16;
  const top = y + 16 + tip.offsetHeight > box.height ? y - 12 - tip.offsetHeight : y + 16;
  tip.style.translate = `${left}px ${top}px`;
}

export function tooltip(session: Session, frame: HTMLElement, bounds: HTMLElement): HTMLElement {
  const tip = html("div", "tip", { hidden: true, role: "tooltip" });
  const hide = () => set(tip, { hidden: true });
  set(frame, {
    onpointerleave: hide,
    onpointerdown: hide,
    onpointermove(event: PointerEvent) {
      // The outline has it all in its columns.
      const needless = event.buttons || session.now.picture === "outline";
      const lines = needless ? [] : linesFor(session, markAt(event.target));
      if (lines.length) showTip(tip, bounds, event, ...lines);
      else hide();
    },
  });
  session.watch(["topics", "focus"], hide);
  return tip;
}

function linesFor(session: Session, { node, hidden, loose, below }: DOMStringMap): Child[] {
  const topic = session.now.topics.get(Number(node ?? loose));
  if (topic && loose) {
    return [`${plural(topic.own, "document")} at ${quoted(topic.name)} itself, in none of its subtopics`];
  }
  if (!topic && !hidden) return [];
  return [
    ...(topic ? about(session, topic) : [html("strong", "", {}, `${hidden} smaller topics`)]),
    below && html("div", "", {}, `Further in: ${below}`),
    html("div", "quiet", {}, hint(session, topic)),
  ];
}

function about(session: Session, topic: Topic): Child[] {
  const { scene, paint, cursor } = session.now;
  const growth = cursor === null && topic.before !== null ? topic.size - topic.before : 0;
  const operators = Object.keys(scene.operators)
    .filter((operator) => scene.operators[operator].nodes.includes(topic.id))
    .sort(byRank);
  const note = paint.note?.(topic);
  return [
    html("strong", "", { dir: "auto" }, topic.name),
    html("div", "", {}, plural(topic.size, "document"), growth !== 0 && ` (${signed(growth)})`),
    note && html("div", "", {}, note),
    ...operators.map((operator) => html("div", "tip-line", {}, operatorSwatch(operator), operator)),
  ];
}

function hint({ now: { picking, focus, selected, picture } }: Session, topic: Topic | undefined): string {
  if (!topic) return "Click to see them";
  if (picking?.allows(topic)) return `${picking.prompt} this topic`;
  if (topic.id === focus) return topic.parent ? "Click to go up" : "";
  if (!topic.children.length) return "";
  const verb = picture === "tree" ? "open or shut" : "zoom in";
  return `${topic.id === selected ? "Click" : "Double-click"} to ${verb}`;
}
