import { html, refill } from "../dom";
import type { Session } from "../model/session";
import { path } from "../model/topics";
import { ROOT } from "../protocol";

/** The way from the root to the topic that the picture is zoomed to. */
export function breadcrumb(session: Session): HTMLElement {
  const element = html("div", "breadcrumb", { role: "group", "aria-label": "Zoom" });
  session.watch(["topics", "focus"], () => {
    const { topics, focus, scene, state } = session.now;
    // Shown only where the change list and the timeline are far below.
    const { title, policy } = state.timeline.steps[scene.step];
    const step = html(
      "span",
      "step",
      {},
      html("bdi", "", {}, title),
      policy && html("span", "policy", {}, policy),
    );
    const crumbs = path(topics.get(focus) ?? topics.root).map(({ id, name }) =>
      html(
        "button",
        "crumb",
        {
          type: "button",
          title: name,
          dir: "auto",
          "data-key": id,
          "aria-current": id === focus && "location",
          onclick: () => session.set({ focus: id }),
        },
        name,
      ),
    );
    const chevron = () => html("span", "quiet", { "aria-hidden": "true" }, "›");
    const hint = html("span", "hint", {}, "Click a topic for its documents");
    refill(
      element,
      ...crumbs.flatMap((crumb, i) => [i > 0 && chevron(), crumb]),
      focus === ROOT && hint,
      step,
    );
  });
  return element;
}
