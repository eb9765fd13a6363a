import { type Child, fill, html, onResize, refill, set } from "../dom";
import { count, plural, signed } from "../format";
import { merging, moving } from "../model/corrections";
import type { Session } from "../model/session";
import { type Share, sharesOf } from "../model/shares";
import { latest } from "../model/store";
import type { Topic } from "../model/topics";
import { type Details, ROOT } from "../protocol";
import { button, enable, icon, iconButton } from "./controls";
import { curve } from "./curve";
import { documents } from "./documents";
import type { Drag } from "./drag";
import { newTopic } from "./new-topic";
import { strip } from "./strip";

const LABEL_CHARACTERS = 70;

/** The selected topic: its name, corrections, labels, similarities and documents. */
export function inspector(session: Session, drag: Drag): HTMLElement {
  const head = html("div", "inspector-head");
  const details = html("div", "details");
  const list = documents(session, drag);
  const content = html("div", "scroll", {}, details, list);
  const element = html("div", "inspector", { role: "group", "aria-label": "Inspector" }, head, content);

  let overdue = false;
  function drawHead(): void {
    const { topics, selected, found, query, cursor, ticked } = session.now;
    const topic = topics.get(selected);
    // A batch from another cell must not take away a name that is being typed.
    overdue = !!head.querySelector(`.tie-rename[data-topic="${selected}"]`);
    if (overdue) return;
    set(element, { "data-empty": !topic && !found && !ticked.length });
    if (topic)
      refill(
        head,
        title(session, topic, () => overdue && drawHead()),
        facts(session, topic),
        cursor === null && corrections(session, topic),
      );
    else if (found) {
      const heading = html("h3", "title", {}, query.trim() ? "Search results" : "Selected documents");
      const clear = () => session.choose({ query: "", marked: null });
      const make = session.host.live && !!query.trim() && newTopic(session, { rows: [], search: query });
      refill(
        head,
        html("div", "title-row", {}, heading, iconButton("close", "Clear the selection", clear)),
        html("div", "corrections", {}, make),
      );
    } else fill(head, ticked.length > 0 && html("h3", "title", {}, "Ticked documents"));
  }
  session.watch(["topics", "selected", "found", "ticked", "busy", "link", "confirming"], drawHead);

  const inspecting = latest();
  const tracing = latest();
  const figure = html("div");
  let shown: { answer?: Details; shares?: Share[]; width: number; unfolded?: boolean } = { width: 360 };
  const drawFigures = (change: Partial<typeof shown>) => {
    shown = { ...shown, ...change };
    const { answer, shares, width } = shown;
    const { cursor, state, scene } = session.now;
    const { steps } = state.timeline;
    const stepping = cursor !== null;
    // It is the evidence for published TIE and for the step-through. Otherwise the documents have its room.
    const open = shown.unfolded ?? (stepping || steps[scene.step].policy === "tie");
    const fold = () => drawFigures({ unfolded: !open });
    refill(figure, shares && curve(shares, steps), answer && strip(answer, { width, stepping, open, fold }));
  };
  onResize(head, session.signal, (width) => width === shown.width || drawFigures({ width }));
  session.watch(["selected", "scene"], () => {
    const { selected: node, scene } = session.now;
    content.scrollTop = 0;
    // The old topic's details stay, dimmed, until the new ones come: the panel does not jump.
    if (node === null) fill(details);
    set(details, { "data-stale": true });
    shown.shares = undefined;
    const traced = node !== null && node !== ROOT && scene.step > 0;
    tracing(traced ? session.lookUp("curves", { step: scene.step, nodes: [node] }) : undefined, (curves) =>
      drawFigures({ shares: sharesOf(curves)[0] }),
    );
    inspecting(
      node === null ? undefined : session.lookUp("details", { step: scene.step, node }),
      (answer) => {
        drawFigures({ answer });
        fill(
          set(details, { "data-stale": false }),
          description(answer.description),
          labels(answer.labels),
          figure,
        );
      },
    );
  });
  session.watch(["cursor"], () => drawFigures({}));
  return element;
}

function description(text: string): Child {
  const onclick = () => set(element, { "aria-expanded": `${element.ariaExpanded === "false"}` });
  const attributes = { type: "button", dir: "auto", "aria-expanded": "false", onclick };
  const element: HTMLElement = html("button", "description", attributes, html("span", "", {}, text));
  return text && element;
}

/** About two lines of labels, and a button for the rest. */
function labels(all: string[]): Child {
  const chip = (label: string) => html("li", "", { dir: "auto" }, label);
  let room = LABEL_CHARACTERS;
  const first = all.filter((label) => {
    room -= label.length + 3;
    return room > 0;
  });
  const list = html("ul", "labels", { "aria-label": "Labels" }, ...first.map(chip));
  const onclick = () => fill(list, ...all.map(chip));
  const more = html("button", "", { type: "button", onclick }, `${all.length - first.length} more`);
  if (first.length < all.length) list.append(html("li", "more", {}, more));
  return all.length > 0 && list;
}

function title(session: Session, topic: Topic, closed: () => void): HTMLElement {
  const heading = html("h3", "title", { dir: "auto", title: topic.name }, topic.name);
  const pencil = enable(iconButton("pencil", "Rename", rename), session.editable);
  const close = iconButton("close", "Clear the selection", () => session.select(null));
  heading.addEventListener("dblclick", () => session.editable && rename());

  function rename(): void {
    const input = html("input", "rename", {
      value: topic.name,
      dir: "auto",
      "aria-label": "New name",
      "data-topic": topic.id,
    });
    let open = true;
    const finish = (keep: boolean) => {
      if (!open) return;
      open = false;
      const name = input.value.trim();
      input.replaceWith(heading);
      closed();
      if (keep && name && name !== topic.name) session.run("Renaming…", "rename", { node: topic.id, name });
    };
    set(input, {
      // A redraw that takes the field away also blurs it, and half a name must not be kept.
      onblur: () => queueMicrotask(() => finish(input.isConnected)),
      onkeydown(event: KeyboardEvent) {
        if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
        event.preventDefault();
        if (event.key === "Escape") input.value = topic.name;
        pencil.focus();
      },
    });
    heading.replaceWith(input);
    input.focus();
    input.select();
  }

  return html("div", "title-row", {}, heading, session.host.live && pencil, close);
}

function facts({ now: { scene, cursor } }: Session, { id, size, own, before, children }: Topic): HTMLElement {
  const growth = cursor === null && before !== null && size !== before && ` (${signed(size - before)})`;
  const parts = [
    `${plural(size, "document")}${growth || ""}`,
    children.length > 0 && plural(children.length, "subtopic"),
    children.length > 0 && own > 0 && `${count(own)} in none of them`,
    before === null && scene.step > 0 && cursor === null && "formed in this step",
    scene.pinned.includes(id) && "pinned",
    `node ${id}`,
  ];
  return html("p", "facts", {}, parts.filter(Boolean).join(" · "));
}

function corrections(session: Session, topic: Topic): Child {
  if (!session.host.live) return null;
  const node = topic.id;
  const pinned = session.now.scene.pinned.includes(node);
  const pin = button(
    pinned ? "Unpin" : "Pin",
    () => session.run("Pinning…", pinned ? "unpin" : "pin", { node }),
    "",
    icon("pin"),
  );
  const buttons = [
    topic.parent && set(pin, { "data-key": "Pin", title: "Later batches keep a pinned topic" }),
    (topic.parent || !topic.children.length) &&
      topic.size > 1 &&
      button("Split", () => session.run("Splitting…", "split", { node })),
    topic.parent && button("Merge with…", () => session.set({ picking: merging(session, topic) })),
    topic.parent && button("Move under…", () => session.set({ picking: moving(session, topic) })),
  ];
  return html(
    "div",
    "corrections",
    {},
    ...buttons.map((control) => control && enable(control, session.editable)),
  );
}
