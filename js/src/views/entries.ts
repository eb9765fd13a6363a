import { type Child, html } from "../dom";
import { count } from "../format";
import type { Session } from "../model/session";
import type { Topic } from "../model/topics";
import { button } from "./controls";

export const FIRST = 4;
const MOST = 50;

/** A line of the change list, which selects its topic. */
export function topicEntry(
  session: Session,
  topic: Topic,
  mark: HTMLElement,
  figure: string,
  remark = "",
): HTMLElement {
  // Not in the tree, which would unfold and scroll under a passing pointer.
  const point = (pointed: number | null) => session.now.picture === "sunburst" && session.set({ pointed });
  return html(
    "button",
    "entry",
    {
      type: "button",
      title: topic.name,
      onclick: () => session.select(topic.id, { reveal: true }),
      onpointerenter: () => point(topic.id),
      onpointerleave: () => point(null),
    },
    mark,
    html(
      "span",
      "entry-text",
      {},
      html("bdi", "entry-name", {}, topic.name),
      remark && html("span", "reason quiet", {}, remark),
    ),
    html("span", "numbers", {}, figure),
  );
}

/** A heading over the first few items, and a button for more. */
export function section<Item>(
  title: string,
  topics: Item[],
  entry: (topic: Item) => HTMLElement,
  first = FIRST,
): Child {
  if (!topics.length) return null;
  const list = html("ul", "entries");
  const more = button("", () => show(MOST), "link");
  function show(howMany: number): void {
    const next = topics.slice(list.children.length, list.children.length + howMany);
    list.append(...next.map((topic) => html("li", "", {}, entry(topic))));
    more.textContent = `${count(topics.length - list.children.length)} more`;
    more.hidden = list.children.length === topics.length;
  }
  show(topics.length === first + 1 ? first + 1 : first);
  return html("div", "", {}, html("h4", "heading", {}, title), list, more);
}
