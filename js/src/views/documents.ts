import { fill, html, refill, set } from "../dom";
import { count } from "../format";
import { assigning } from "../model/corrections";
import type { Session } from "../model/session";
import { anyOf } from "../model/sought";
import { latest } from "../model/store";
import { type DocumentRow, type Page, ROOT, type Subset } from "../protocol";
import { button, enable, iconButton, option, tally } from "./controls";
import type { Drag } from "./drag";
import { passage, withMatches } from "./matches";
import { newTopic } from "./new-topic";

const PAGE = 20;

/** The selection's documents, a page at a time. */
export function documents(session: Session, drag: Drag): HTMLElement {
  const subsets: HTMLSelectElement = html("select", "select plain", {
    "aria-label": "Which documents",
    onchange: () => session.choose({ subset: subsets.value as Subset }),
  });
  const pager = html("div", "pager");
  const ticks = html("div", "ticks");
  const list = html("ul", "documents");
  const element = html(
    "div",
    "",
    {},
    html("div", "list-head", {}, html("div", "list-bar", {}, subsets, pager), ticks),
    list,
  );
  const paging = latest();

  function turnTo(start: number): void {
    const selection = { ...session.selection, rows: listsTicks(session) ? session.now.ticked : [] };
    const wanted = !listsTicks(session) || selection.rows.length > 0;
    set(element, { hidden: !wanted, "data-stale": true });
    const ask = { selection, start, count: PAGE };
    paging(wanted ? session.lookUp("documents", ask) : undefined, (page) => show(page, start));
  }

  function show({ total, documents, sought }: Page, start: number): void {
    set(element, { "data-stale": false });
    const words = anyOf(sought);
    fill(list, ...documents.map((row) => item(session, row, words, drag)));
    backToTop(element);
    const hint = session.host.texts ? "" : " This file holds no texts, so a search finds only ids and names.";
    if (!total) list.append(html("li", "none", {}, `No documents.${hint}`));
    refill(
      pager,
      html(
        "span",
        "quiet",
        {},
        total > PAGE ? `${start + 1}–${start + documents.length} of ${count(total)}` : `${total}`,
      ),
      total > PAGE &&
        enable(
          iconButton("left", "Previous page", () => turnTo(start - PAGE)),
          start > 0,
        ),
      total > PAGE &&
        enable(
          iconButton("right", "Next page", () => turnTo(start + PAGE)),
          start + PAGE < total,
        ),
    );
  }

  session.watch(["selected", "subset", "scene", "query", "marked"], () => {
    const { story, selected, subset } = session.now;
    const where = !story || (selected !== null && selected in story.routed) ? "here" : "in its subtopics";
    const labels: Partial<Record<Subset, string>> = {
      all: orderOf(session),
      own: selected === ROOT ? "In no topic" : "In no subtopic",
      batch: "From this batch",
      arrived: `Arrived ${where}, farthest first`,
    };
    const offered = [...new Set([...session.subsets(selected), subset])];
    fill(subsets, ...offered.map((it) => option(it, labels[it] ?? `Arrived ${it}`)));
    subsets.value = subset;
    turnTo(0);
  });
  session.watch(["ticked"], () => listsTicks(session) && turnTo(0));
  session.watch(["ticked", "busy", "confirming"], () => {
    const { ticked } = session.now;
    for (const box of list.querySelectorAll("input")) box.checked = ticked.includes(Number(box.value));
    const move = button("Move to…", () => session.set({ picking: assigning(session, ticked) }));
    const controls = [
      html("span", "", {}, `${count(ticked.length)} ticked`),
      session.host.live && enable(move, session.editable),
      session.host.live && newTopic(session, { rows: ticked, search: null }),
      button("Untick", () => session.choose({ ticked: [] })),
    ];
    refill(ticks, ...(ticked.length ? controls : []));
  });
  return element;
}

/** With nothing else selected, the list is of the documents that the user has collected. */
function listsTicks({ selection }: Session): boolean {
  return selection.node === null && !selection.query && !selection.marked;
}

function orderOf(session: Session): string {
  if (listsTicks(session)) return "As ticked";
  if (session.selection.marked) return "As selected";
  return session.selection.query ? "Best matches first" : "Most typical first";
}

/** If the inspector has been scrolled into the list, brings its first document back into sight. */
function backToTop(list: HTMLElement): void {
  const panel = list.closest(".tie-scroll");
  if (!panel?.scrollTop) return;
  panel.scrollTop += Math.min(0, list.getBoundingClientRect().top - panel.getBoundingClientRect().top);
}

function item(
  session: Session,
  { row, id, excerpt, node, fresh, judged }: DocumentRow,
  words: RegExp,
  drag: Drag,
): HTMLElement {
  const { scene, ticked } = session.now;
  const home = homeOf(session, node);
  const others = () => session.now.ticked.filter((other) => other !== row);
  const box: HTMLInputElement = html("input", "", {
    type: "checkbox",
    value: row,
    checked: ticked.includes(row),
    "aria-label": `Tick document ${id}`,
    onchange: () => session.choose({ ticked: box.checked ? [...others(), row] : others() }),
  });
  const whole = html("div", "whole");
  const summary = html(
    "summary",
    "",
    {
      onpointerdown: (event: PointerEvent) =>
        drag(event, assigning(session, box.checked ? session.now.ticked : [row])),
    },
    html("span", "excerpt", { dir: "auto" }, ...withMatches(passage(excerpt, words), words)),
    html(
      "span",
      "source",
      {},
      judged
        ? tally(judged.list, `${judged.list} ${judged.similarity.toFixed(3)}`)
        : fresh && html("span", "badge", {}, "new"),
      ...origin(id),
      home && html("bdi", "", {}, `${judged ? "→ " : ""}${home}`),
    ),
  );
  async function ontoggle(): Promise<void> {
    const answer = whole.firstChild ? undefined : await session.lookUp("document", { step: scene.step, row });
    if (!answer) return;
    const fields = answer.fields.flatMap(([name, value]) => [
      html("dt", "", {}, name),
      html("dd", "", {}, value),
    ]);
    const text = html("p", "", { dir: "auto" }, ...withMatches(answer.text, words));
    fill(whole, text, fields.length > 0 && html("dl", "", {}, ...fields));
    bringUp(details);
  }
  const details = html("details", "", { ontoggle }, summary, whole);
  return html("li", "document", {}, box, details);
}

/** Where a document is, unless that goes without saying. By the scene: the step-through may not be there yet. */
function homeOf({ now: { scene, selected } }: Session, node: number): string | null {
  const { id, parent, name } = scene.nodes;
  const isInner = parent.includes(node);
  if (node === ROOT && isInner) return "in no topic";
  if (node === selected) return isInner ? "in no subtopic" : null;
  return name[id.indexOf(node)];
}

/** A document's id. A passage's ends in its page, which stays in sight where a long name is cut short. */
function origin(id: string): HTMLElement[] {
  const [, name, place] = /^(.+?), ((?:p\. \d+, )?passage \d+)$/.exec(id) ?? [];
  if (!place) return [html("bdi", "", {}, /^\d+$/.test(id) ? `id ${id}` : id)];
  return [html("bdi", "", { title: name }, name), html("span", "place", {}, place)];
}

/** Scrolls the inspector, and not the notebook, to show as much of a document as fits under the list's bar. */
function bringUp(element: HTMLElement): void {
  const panel = element.closest(".tie-scroll");
  if (!panel) return;
  const [inner, outer] = [element.getBoundingClientRect(), panel.getBoundingClientRect()];
  const bar = panel.querySelector(".tie-list-head")?.clientHeight ?? 0;
  panel.scrollTop += Math.max(0, Math.min(inner.bottom - outer.bottom, inner.top - outer.top - bar) - 4);
}
