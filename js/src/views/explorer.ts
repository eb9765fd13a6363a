import { html, set } from "../dom";
import { followTheme } from "../drawing/theme";
import type { Host } from "../hosts/host";
import { Session } from "../model/session";
import { changes } from "./changes";
import { shut } from "./controls";
import { doubts } from "./doubts";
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
  const settling = host.live ? doubts(session, root) : undefined;
  const side = html("div", "side", {}, inspector(session, picture.drag), changes(session));
  root.append(
    toolbar(session, { root, whatIf: asking?.open, leastSure: settling?.open, drawing: picture.drawing }),
    html("div", "body", {}, html("div", "main", {}, notices(session), picture.element), side),
    timeline(session),
    asking?.element ?? "",
    settling?.element ?? "",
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
    const opened = (event.target as Element).closest<HTMLDetailsElement>(".tie-explorer details[open]");
    if (opened) shut(opened);
    else if (session.now.confirming) session.now.confirming.answer(null);
    else if (session.now.picking) session.set({ picking: null });
    else if (session.now.cursor !== null) session.stepTo(null);
    else session.select(null);
  });
  // When the control that has the keyboard goes away, the picture takes it, or else the notebook would.
  let focused: Element | null = null;
  root.addEventListener("focusin", ({ target }) => {
    focused = target as Element;
  });
  const keeper = new MutationObserver(() => {
    if (!focused || focused.isConnected) return;
    focused = null;
    if (document.activeElement === document.body) picture.focus();
  });
  keeper.observe(root, { childList: true, subtree: true });
  session.watch(["busy", "theme", "state", "scene", "cursor"], () => {
    const { busy, theme, state, scene, cursor } = session.now;
    const { queue, steps } = state.timeline;
    set(root, {
      "aria-busy": `${!!busy}`,
      "data-dark": theme.dark,
      "data-preview": state.preview,
      "data-step": scene.step,
      // The picture and the cards have the chart's room while stepping, or if no batch is past or queued.
      "data-chartable": cursor === null && (queue.length > 0 || steps.some(({ kind }) => kind === "add")),
    });
  });
}
