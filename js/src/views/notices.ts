import { type Child, html, refill } from "../dom";
import { count, quoted } from "../format";
import { commitPreview } from "../model/corrections";
import type { Session } from "../model/session";
import { ROOT } from "../protocol";
import { button, enable, iconButton } from "./controls";

/** The lines above the picture that say when it is not simply the taxonomy as it stands. */
export function notices(session: Session): HTMLElement {
  const element = html("div", "notices", { "aria-live": "polite" });
  session.watch(["state", "scene", "picking", "confirming", "busy", "error", "link", "paint", "focus"], () =>
    refill(element, mode(session), trouble(session), outOfSight(session)),
  );
  session.watch(["confirming"], () =>
    element.querySelector<HTMLElement>("[data-kind=confirm] .tie-primary")?.focus(),
  );
  return element;
}

function notice(kind: string, text: Child[], ...controls: Child[]): HTMLElement {
  const parts = [html("span", "notice-text", {}, ...text), html("span", "notice-controls", {}, ...controls)];
  return html("div", "notice", { "data-kind": kind }, ...parts);
}

const strong = (text: string) => html("strong", "", {}, text);

function mode(session: Session): Child {
  const { state, scene, picking, confirming } = session.now;
  const { position, steps, stale } = state.timeline;
  if (confirming) {
    const { lead, text, choices, answer } = confirming;
    return notice(
      "confirm",
      [strong(lead), ` ${text}`],
      ...choices.map(([value, label]) => button(label, () => answer(value))),
      button("Cancel", () => answer(null), "primary"),
    );
  }
  if (picking) {
    const cancel = button("Cancel", () => session.set({ picking: null }));
    return notice("picking", [strong(`${picking.prompt}…`), " Choose a topic in the picture."], cancel);
  }
  if (state.preview) {
    const commit = button("Commit", () => commitPreview(session), "primary");
    const discard = button("Discard", () => session.run("Discarding…", "discard", {}));
    if (stale) {
      const text = [
        strong("This preview is out of date."),
        " Your taxonomy has changed since, so preview it again.",
      ];
      return notice("preview", text, enable(discard, session.ready));
    }
    const text = [strong("Preview, not committed."), " Your taxonomy has not changed."];
    return notice("preview", text, enable(commit, session.ready), enable(discard, session.ready));
  }
  if (scene.step === position) return null;
  const restore = button("Restore", () => session.run("Restoring…", "restore", { step: scene.step }));
  return notice(
    "past",
    [scene.step < position ? "Looking back at " : "Looking at the undone ", strong(steps[scene.step].title)],
    session.host.live && enable(restore, session.ready),
    button("Back to now", () => session.travel(position)),
  );
}

function trouble(session: Session): Child {
  const { error, link } = session.now;
  if (link === "gone") {
    const rest = " You can still zoom and step. Run the notebook again for documents and changes.";
    return notice("gone", [strong("The kernel is gone."), rest]);
  }
  if (link === "waiting") {
    return notice("waiting", [
      strong("Waiting for Python."),
      " Another cell is running, or the kernel is gone.",
    ]);
  }
  const dismiss = iconButton("close", "Dismiss", () => session.set({ error: null }));
  return error && notice("error", [error], dismiss);
}

/** A zoomed picture would otherwise pass for the whole answer to a search. */
function outOfSight(session: Session): Child {
  const { found, paint, topics, focus, query } = session.now;
  const zoomed = topics.get(focus);
  if (!found || !paint.hits || !zoomed) return null;
  const outside = paint.hits(topics.root) - paint.hits(zoomed);
  if (!outside) return null;
  const which = `${count(outside)} of the ${count(found.total)} ${query.trim() ? "found" : "selected"}`;
  return notice(
    "outside",
    [`${which} ${outside === 1 ? "is" : "are"} outside ${quoted(zoomed.name)}.`],
    button("Show all topics", () => session.set({ focus: ROOT })),
  );
}
