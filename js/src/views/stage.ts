import { fill, html, onResize, set } from "../dom";
import { moving } from "../model/corrections";
import type { Session } from "../model/session";
import type { Topic } from "../model/topics";
import { breadcrumb } from "./breadcrumb";
import { dragging } from "./drag";
import { legend } from "./legend";
import { markAt, type Picture } from "./picture";
import { Sunburst } from "./sunburst";
import { tooltip } from "./tooltip";
import { Tree } from "./tree";

const KEYS = "Topics. Up and down for siblings, right for a child, left for the parent, Enter to open.";

/** The picture with its breadcrumb and legend, and what pointer and keyboard do in either picture. */
export function stage(session: Session, shown: () => void) {
  const scope = `tie-${Math.random().toString(36).slice(2)}`;
  const pictures = { sunburst: new Sunburst(session, scope), tree: new Tree(session, scope) };
  const picture = (): Picture => pictures[session.now.picture as "tree"];
  const frame = html("div", "frame", { role: "tree", tabindex: 0, "aria-label": KEYS });
  const status = html("div", "busy", { role: "status" });
  const element = html("div", "stage", {}, breadcrumb(session), frame, legend(session), status);
  element.append(tooltip(session, frame, element));
  const drag = dragging(session, frame);
  const focus = () => frame.focus({ preventScroll: true });
  let size: [number, number] | undefined;
  const current = () => session.now.topics.get(session.now.pointed ?? session.now.selected);

  function highlight(): void {
    if (!size) return;
    picture().highlight(current());
    const mark = frame.querySelector(`[data-node="${current()?.id}"]`);
    frame.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    mark?.setAttribute("aria-selected", "true");
    set(frame, { "aria-activedescendant": mark?.id });
  }

  function draw(still: boolean): void {
    const switched = frame.firstChild !== picture().element;
    if (switched) fill(frame, picture().element);
    set(element, { "data-picture": session.now.picture });
    if (size) picture().draw(...size, still || switched);
    highlight();
  }

  function activate(topic: Topic, again: boolean): void {
    const { picking } = session.now;
    if (picking?.allows(topic)) picking.pick(topic);
    else if (again || picking) picture().open(topic);
    else session.select(topic.id);
  }

  function neighbour(key: string): Topic | null | undefined {
    const topic = current();
    const { topics, focus } = session.now;
    if (!topic) return key.startsWith("Arrow") ? (topics.get(focus)?.children[0] ?? topics.root) : undefined;
    const siblings = topic.parent?.children ?? [topic];
    const index = siblings.indexOf(topic);
    return {
      ArrowDown: siblings.at((index + 1) % siblings.length),
      ArrowUp: siblings.at(index - 1),
      ArrowRight: topic.children[0] ?? topic,
      ArrowLeft: topic.parent ?? topic,
      Home: topics.root,
    }[key];
  }

  set(frame, {
    onclick({ target }: MouseEvent) {
      const { node, more, loose } = markAt(target);
      const { topics, selected, focus, picking } = session.now;
      const topic = topics.get(Number(node ?? more ?? loose));
      if (!topic) picking || session.select(null);
      else if (more) picture().more(topic);
      else if (loose && !picking) session.select(topic.id, { subset: "own" });
      else if (loose) activate(topic, false);
      else activate(topic, topic.id === selected || (topic.id === focus && !!topic.parent));
    },
    onpointerdown(event: PointerEvent) {
      const topic = session.now.topics.get(Number(markAt(event.target).node));
      if (topic?.parent) drag(event, moving(session, topic));
    },
    onkeydown(event: KeyboardEvent) {
      const [next, topic] = [neighbour(event.key), current()];
      if (next && session.now.picking) {
        session.set({ pointed: next.id, focus: session.focusFor(next.id) });
      } else if (next) session.select(next.id, { reveal: true });
      else if (topic && ["Enter", " "].includes(event.key)) activate(topic, true);
      else return;
      event.preventDefault();
    },
  });

  onResize(frame, session.signal, (width, height) => {
    // A notebook builds its widgets before it shows them: only now is there a theme to read.
    shown();
    size = [width, height];
    draw(true);
  });
  session.watch(["topics", "paint", "focus", "picture"], () => draw(false));
  session.watch(["selected", "pointed"], highlight);
  session.watch(["picking"], () => {
    set(frame, { "data-picking": !!session.now.picking });
    if (session.now.picking) focus();
  });
  session.watch(["busy", "loading"], () =>
    fill(status, session.now.busy ?? (session.now.loading && "Loading…")),
  );
  return { element, drag, focus, drawing: () => picture().element };
}
