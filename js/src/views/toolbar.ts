import { fill, html, refill, set } from "../dom";
import { COLUMN } from "../model/look";
import type { Session } from "../model/session";
import type { PictureName } from "../protocol";
import { button, enable, icon, iconButton, option, segments, shut } from "./controls";
import { saveCsv, savePng, saveSvg } from "./downloads";

interface Parts {
  root: HTMLElement;
  whatIf?: () => void;
  leastSure?: () => void;
  drawing: () => SVGSVGElement;
}

const TYPING_MS = 180;

export function toolbar(session: Session, { root, whatIf, leastSure, drawing }: Parts): HTMLElement {
  const pictures = html("div");
  session.watch(["picture"], () => {
    const options: [PictureName, string][] = [
      ["sunburst", "Sunburst"],
      ["tree", "Tree"],
      ["outline", "Outline"],
    ];
    refill(
      pictures,
      segments("Picture", options, session.now.picture, (picture) =>
        session.set({ picture, focus: session.focusFor(session.now.selected, picture) }),
      ),
    );
  });
  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen();
  const actions = html(
    "div",
    "actions",
    {},
    leastSure && leastSureButton(session, leastSure),
    ...(whatIf ? commands(session, root, whatIf) : []),
    exportMenu(session, drawing),
    document.fullscreenEnabled && iconButton("expand", "Full screen", fullScreen),
  );
  return html("div", "toolbar", {}, search(session), pictures, colours(session), actions);
}

function search(session: Session): HTMLElement {
  let timer: number | undefined;
  const input = html("input", "", {
    type: "search",
    placeholder: "Search…",
    "aria-label": "Search documents and topics",
    oninput() {
      clearTimeout(timer);
      const search = () =>
        session.choose({ query: input.value, selected: null, subset: "all", marked: null });
      timer = setTimeout(search, TYPING_MS);
    },
  });
  session.watch(["query"], () => {
    input.value = session.now.query;
  });
  return html("label", "search", {}, icon("search"), input);
}

function colours(session: Session): HTMLElement {
  // Opening the menu and choosing takes longer than Python needs for the columns' values.
  const prepare = () => {
    const { scene, state, colour } = session.now;
    const undecided = () => session.now.colour === colour && select.matches(":focus");
    session.shadings.prepare(scene, state.columns, undecided);
  };
  const select: HTMLSelectElement = html("select", "select", {
    onchange: () => session.set({ colour: select.value }),
    onfocus: prepare,
  });
  session.watch(["scene", "colour"], () => {
    const columns = session.now.state.columns.map((name) => option(COLUMN + name, name));
    fill(
      select,
      ...["changes", "operators", "branch", "trend", "growth", "cohesion"].map((mode) => option(mode)),
      columns.length > 0 && html("optgroup", "", { label: "metadata" }, ...columns),
    );
    select.value = session.now.colour;
  });
  session.watch(["found", "cursor"], () => {
    const { found, cursor } = session.now;
    const owner = found ? "the selected documents" : cursor !== null && "the step-through";
    set(select, { disabled: !!owner, title: owner && `The colours are showing ${owner}` });
  });
  return html("label", "field", {}, html("span", "", {}, "Colour"), select);
}

function leastSureButton(session: Session, open: () => void): HTMLElement {
  const control = button("Least sure…", open);
  session.watch(["state", "scene", "cursor", "busy", "link", "confirming"], () =>
    enable(control, session.editable),
  );
  return control;
}

function commands(session: Session, root: HTMLElement, whatIf: () => void): HTMLElement[] {
  const ask = button("What if…", whatIf);
  const undo = iconButton("undo", "Undo", () => session.run("Undoing…", "undo", {}));
  const redo = iconButton("redo", "Redo", () => session.run("Redoing…", "redo", {}));
  session.watch(["state", "scene", "busy", "link", "confirming"], () => {
    const { preview, timeline } = session.now.state;
    // From the past, Undo would take back a step that is out of sight.
    const free = session.ready && !preview && session.now.scene.step === timeline.position;
    enable(ask, session.ready);
    enable(undo, free && timeline.position > 0);
    enable(redo, free && timeline.position < timeline.steps.length - 1);
  });
  root.addEventListener("keydown", (event) => {
    const typing = (event.target as Element).matches("textarea, input:not([type=checkbox])");
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || typing) return;
    event.preventDefault();
    if (!undo.closest("[inert]")) (event.shiftKey ? redo : undo).click();
  });
  return [ask, undo, redo];
}

function exportMenu(session: Session, drawing: () => SVGSVGElement): HTMLElement {
  const menu: HTMLDetailsElement = html(
    "details",
    "menu",
    {
      onfocusout({ relatedTarget }: FocusEvent) {
        if (!menu.contains(relatedTarget as Node)) menu.open = false;
      },
    },
    html("summary", "button", {}, icon("download"), "Export"),
    html(
      "div",
      "menu-items",
      {
        // Safari gives no focus to a clicked button, and losing it would shut the menu before the click.
        onmousedown: (event: Event) => event.preventDefault(),
        onclick: () => shut(menu),
      },
      button("Picture as SVG", () => saveSvg(session, drawing())),
      button("Picture as PNG", () => savePng(session, drawing())),
      button("Selected documents as CSV", () => saveCsv(session)),
    ),
  );
  return menu;
}
