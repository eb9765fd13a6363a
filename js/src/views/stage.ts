import { fill, html, onResize, set } from "../dom";
import { moving } from "../model/corrections";
import type { Session } from "../model/session";
import { actAt } from "../model/story";
import type { Topic } from "../model/topics";
import type { View } from "../model/view";
import { breadcrumb } from "./breadcrumb";
import { dragging } from "./drag";
import { legend } from "./legend";
import { Outline } from "./outline";
import { markAt, type Picture } from "./picture";
import { Sunburst } from "./sunburst";
import { tooltip } from "./tooltip";
import { Tree } from "./tree";

/** A stage that is narrower than this opens on the outline: a sunburst would have no room for names. */
const NARROW_PX = 460;

/** The picture with its breadcrumb and legend, and what pointer and keyboard do in any picture. */
export function stage(session: Session, shown: () => void) {
  const scope = `tie-${Math.random().toString(36).slice(2)}`;
  const pictures = {
    sunburst: new Sunburst(session, scope),
    tree: new Tree(session, scope),
    outline: new Outline(session, scope, markSelected),
  };
  const picture = (): Picture => pictures[session.now.picture];
  const frame = html("div", "frame", { tabindex: 0 });
  const status = html("div", "busy", { role: "status" });
  const element = html("div", "stage", {}, breadcrumb(session), frame, legend(session), status);
  element.append(tooltip(session, frame, element));
  const drag = dragging(session, frame);
  const focus = () => frame.focus({ preventScroll: true });
  let size: [number, number] | undefined;
  const current = () => session.now.topics.get(session.now.pointed ?? session.now.selected);

  function highlight(): void {
    if (!size) return;
    picture().highlight(current(), wanted(session.now));
    markSelected();
  }

  function markSelected(): void {
    const mark = frame.querySelector(`[data-node="${current()?.id}"]`);
    frame.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    mark?.setAttribute("aria-selected", "true");
    set(frame, { "aria-activedescendant": mark?.id });
  }

  function draw(still: boolean): void {
    const switched = frame.firstChild !== picture().element;
    if (switched) fill(frame, picture().element);
    set(element, { "data-picture": session.now.picture });
    set(frame, { role: picture().role, "aria-label": `Topics. ${picture().keys}` });
    if (size) picture().draw(...size, still || switched);
    highlight();
  }

  function activate(topic: Topic, again: boolean): void {
    const { picking } = session.now;
    if (picking?.allows(topic)) picking.pick(topic);
    else if (again || picking) picture().open(topic);
    else session.select(topic.id);
  }

  set(frame, {
    onclick({ target }: MouseEvent) {
      if ((target as Element).closest(".tie-outline-head, button, [data-fold]")) return;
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
      if (event.target !== frame) return;
      const topic = current();
      const next = picture().neighbour(event.key, topic);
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
    if (!size && !session.now.state.picture && width < NARROW_PX) session.set({ picture: "outline" });
    size = [width, height];
    draw(true);
  });
  session.watch(["topics", "paint", "focus", "picture"], () => draw(false));
  session.watch(["trends"], () => session.now.picture === "outline" && draw(true));
  session.watch(["selected", "pointed"], highlight);
  session.watch(["picking"], () => {
    set(frame, { "data-picking": !!session.now.picking });
    if (session.now.picking) focus();
  });
  session.watch(["busy", "loading"], () =>
    fill(status, session.now.busy ?? (session.now.loading && "Loading…")),
  );
  return { element, drag, focus, drawing: () => picture().drawing() };
}

/** The topic to keep in sight. The step-through selects what led to an operator, which may have acted elsewhere. */
function wanted(view: View): Topic | undefined {
  const { topics, pointed, selected } = view;
  const act = actAt(view);
  const userChose = selected !== null && selected !== act?.within.cause && selected !== act?.node;
  const lit = act && !userChose ? act.touched : [];
  return [pointed, ...lit, selected].map((id) => topics.get(id)).find(Boolean);
}
