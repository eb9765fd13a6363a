import { html, set } from "../dom";
import { followTheme } from "../drawing/theme";
import type { Host } from "../hosts/host";
import { Session } from "../model/session";
import { changes } from "./changes";
import { inspector } from "./inspector";
import { notices } from "./notices";
import { stage } from "./stage";
import { timeline } from "./timeline";
import { toolbar } from "./toolbar";
import { whatIf } from "./what-if";

/** Builds one explorer inside `parent`. All that it holds is released when `signal` aborts. */
export function mount(parent: HTMLElement, host: Host, signal: AbortSignal): void {
  const session = new Session(host, signal);
  const root = html("div", "explorer", {
    role: "group",
    "aria-label": "Taxonomy explorer",
    "data-lm-suppress-shortcuts": "true",
  });
  parent.append(root);
  const readTheme = followTheme(root, signal, (theme) => session.set({ theme }));
  readTheme();

  const picture = stage(session, readTheme);
  const asking = host.live ? whatIf(session, root) : undefined;
  const side = html("div", "side", {}, inspector(session, picture.drag), changes(session));
  root.append(
    toolbar(session, { root, whatIf: asking?.open, drawing: picture.drawing }),
    html("div", "body", {}, html("div", "main", {}, notices(session), picture.element), side),
    timeline(session),
    asking?.element ?? "",
  );

  // Buttons stay focusable while disabled, so their clicks are stopped here.
  const guard = (event: Event) => {
    if ((event.target as Element).closest('[aria-disabled="true"]')) event.stopImmediatePropagation();
  };
  root.addEventListener("click", guard, { capture: true });
  root.addEventListener("keydown", (event) => {
    // JupyterLab would take the arrows, Enter and Escape for moving among cells.
    event.stopPropagation();
    if (event.key !== "Escape" || event.defaultPrevented) return;
    if (session.now.confirming) session.now.confirming(false);
    else if (session.now.picking) session.set({ picking: null });
    else if (session.now.cursor !== null) session.stepTo(null);
    else session.select(null);
  });
  session.watch(["busy", "theme", "state", "scene"], () => {
    const { busy, theme, state, scene } = session.now;
    set(root, {
      "aria-busy": `${!!busy}`,
      "data-dark": theme.dark,
      "data-preview": state.preview,
      "data-step": scene.step,
      // Without a batch, past or queued, there is nothing to chart, and the picture has the room.
      "data-charted":
        state.timeline.queue.length > 0 || state.timeline.steps.some(({ kind }) => kind === "add"),
    });
  });
}
