import { type Child, html, refill } from "../dom";
import { plural } from "../format";
import type { Session } from "../model/session";
import { button, enable, iconButton } from "./controls";

/** The lines above the picture that say when it is not simply the taxonomy as it stands. */
export function notices(session: Session): HTMLElement {
  const element = html("div", "notices", { "aria-live": "polite" });
  session.watch(["state", "scene", "picking", "confirming", "busy", "error", "link"], () =>
    refill(element, mode(session), trouble(session)),
  );
  session.watch(["confirming"], () =>
    element.querySelector<HTMLElement>("[data-kind=confirm] .tie-primary")?.focus(),
  );
  return element;
}

function notice(kind: string, text: Child[], ...controls: Child[]): HTMLElement {
  return html("div", "notice", { "data-kind": kind }, html("span", "notice-text", {}, ...text), ...controls);
}

const strong = (text: string) => html("strong", "", {}, text);

function mode(session: Session): Child {
  const { state, scene, picking, confirming } = session.now;
  const { position, steps, atStake, stale } = state.timeline;
  if (confirming && atStake) {
    const documents = atStake.documents ? `, with ${plural(atStake.documents, "document")}` : "";
    return notice(
      "confirm",
      [
        strong(`This drops ${plural(atStake.steps, "undone step")}${documents}.`),
        " Redo cannot bring that back.",
      ],
      button("Drop and go on", () => confirming(true)),
      button("Cancel", () => confirming(false), "primary"),
    );
  }
  if (picking) {
    const cancel = button("Cancel", () => session.set({ picking: null }));
    return notice("picking", [strong(`${picking.prompt}…`), " Choose a topic in the picture."], cancel);
  }
  if (state.preview) {
    const commit = button("Commit", () => session.run("Committing…", "commit", {}), "primary");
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
