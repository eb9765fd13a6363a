import { html } from "../dom";
import { plural, unbroken } from "../format";
import type { Session } from "../model/session";
import { type Act, acts } from "../model/story";
import { button, operatorSwatch } from "./controls";

const PAGE = 40;

/** The step's operators that the legend lets through. */
export function listed({ now: { story, only } }: Session): Act[] {
  return acts(story).filter(({ operator }) => !only || operator === only);
}

/** Each operator with its topic and its reason. A finding that several share is given once, above them. */
export function operatorList(session: Session): HTMLElement | null {
  const all = listed(session);
  if (!all.length) return null;
  const list = html("ol", "entries");
  const more = button("Show more", showMore);
  function showMore(): void {
    const start = list.children.length;
    const page = all.slice(start, start + PAGE);
    list.append(...page.map((act, i) => entry(session, act, act.within !== all[start + i - 1]?.within)));
    more.hidden = list.children.length === all.length;
  }
  showMore();
  return html(
    "div",
    "",
    {},
    html("h4", "heading", {}, `${plural(all.length, "operator")}, in order`),
    list,
    more,
  );
}

function entry(
  session: Session,
  { operator, node, reason, stop, within }: Act,
  opensCase: boolean,
): HTMLElement {
  const name = (id: number) => html("bdi", "", {}, session.now.topics.name(id));
  const finding =
    opensCase &&
    within.finding &&
    html("p", "finding", {}, html("strong", "", {}, name(within.cause)), " ", unbroken(within.finding));
  const text = html(
    "span",
    "entry-text",
    {},
    html("span", "entry-name", {}, html("code", "", {}, operator), " ", name(node)),
    html("span", "reason quiet", {}, unbroken(reason)),
  );
  const attributes = { type: "button", onclick: () => session.stepTo(stop) };
  return html("li", "", {}, finding, html("button", "entry", attributes, operatorSwatch(operator), text));
}
