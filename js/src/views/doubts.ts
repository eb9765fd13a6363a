import { fill, html, refill, set } from "../dom";
import { percent, plural } from "../format";
import type { Session } from "../model/session";
import type { Doubt } from "../protocol";
import { button, enable, option } from "./controls";

/** The sheet that shows the least sure documents one at a time, each to be settled with a key. */
export function doubts(session: Session, root: HTMLElement) {
  const text = html("p", "doubt", { dir: "auto", tabindex: 0, role: "region", "aria-label": "Document" });
  const choices = html("div", "choices");
  const others: HTMLSelectElement = html("select", "select", {
    "aria-label": "Another category",
    onchange: refresh,
  });
  const assignOther = button("Assign", () => answer(Number(others.value)));
  const problem = html("p", "problem", { role: "alert" });
  const progress = html("span", "quiet", { role: "status" });
  const back = keyed("U", "Undo last", takeBack);
  const skip = keyed("S", "Skip", () => turn(1));
  const follow = button("Preview followers", previewFollowers);
  const sheet = html(
    "div",
    "sheet",
    { role: "dialog", "aria-label": "Least sure documents", onkeydown },
    html("h3", "title", {}, "Where does this belong?"),
    html("p", "quiet", {}, "These are the documents most in doubt. Each answer teaches the rest."),
    text,
    choices,
    html("div", "other", {}, others, assignOther, skip, back),
    problem,
    html("div", "sheet-foot", {}, progress, follow, button("Done", close, "primary")),
  );
  const element = html("div", "veil", { hidden: true }, sheet);

  let queue: Doubt[] = [];
  let position = 0;
  let names = new Map<number, string>();
  /** The answers given here: each one's place in the queue, and the step of history that it made. */
  let answers: { position: number; step: number }[] = [];
  /** How many answers have just been taken back, in order to give others. */
  let takenBack = 0;
  let opener: HTMLElement | null = null;

  const current = (): Doubt | undefined => queue[position];
  const lastStep = () => session.now.state.timeline.position;

  function refresh(): void {
    if (element.hidden) return;
    const doubt = current();
    const free = session.editable && !!doubt;
    const buttons = (doubt?.likeliest ?? []).map((node, at) => {
      const sure = at === 0 && html("span", "quiet", {}, `${percent(doubt?.confidence ?? 0)} sure`);
      const choice = keyed(`${at + 1}`, names.get(node) ?? "", () => answer(node));
      choice.append(sure || "");
      return enable(choice, free);
    });
    refill(choices, ...buttons);
    enable(assignOther, free && !!others.value);
    enable(skip, free);
    // Another cell may have changed the taxonomy since, and Undo would take that back instead.
    enable(back, session.editable && answers.at(-1)?.step === lastStep());
    enable(follow, session.editable && answers.length > 0);
    fill(progress, session.now.busy ?? `${plural(answers.length, "document")} settled`);
    fill(problem, session.now.error);
  }

  async function turn(by: number): Promise<void> {
    position += by;
    if (!current()) await fetchMore();
    fill(text, current()?.text ?? "No more documents to ask about.").scrollTop = 0;
    others.value = "";
    if (!element.hidden) text.focus({ preventScroll: true });
    refresh();
  }

  async function fetchMore(): Promise<void> {
    const seen = queue.map(({ row }) => row);
    const found = await session.run("Looking for the least sure…", "doubts", { seen });
    if (!found) return;
    queue.push(...found.documents);
    names = new Map(found.categories);
    fill(
      others,
      option("", "Another category (O)…"),
      ...found.categories.map(([id, it]) => option(`${id}`, it)),
    );
  }

  async function answer(node: number): Promise<void> {
    const doubt = current();
    if (!doubt) return;
    const ask = { rows: [doubt.row], node };
    if ((await session.run("Assigning…", "assign", ask, { givenUp: takenBack })) === undefined) return;
    takenBack = 0;
    answers.push({ position, step: lastStep() });
    await turn(1);
  }

  async function takeBack(): Promise<void> {
    if ((await session.run("Undoing…", "undo", {})) === undefined) return;
    takenBack++;
    await turn((answers.pop()?.position ?? position) - position);
  }

  async function previewFollowers(): Promise<void> {
    if ((await session.run("Finding the followers…", "preview_followers", {})) !== undefined) close();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") {
      event.preventDefault();
      close();
    } else if (event.target === others) {
      if (event.key === "Enter") assignOther.click(); // other keys spell the category's name
    } else if (event.key.toLowerCase() === "o") {
      event.preventDefault();
      others.focus();
    } else if (!event.repeat) {
      const key = CSS.escape(event.key.toUpperCase());
      sheet.querySelector<HTMLElement>(`[aria-keyshortcuts="${key}"]`)?.click();
    }
  }

  function show(shown: boolean): void {
    element.hidden = !shown;
    for (const part of root.children) set(part, { inert: shown && part !== element });
    session.set({ error: null, playing: false });
  }

  function open(): void {
    opener = root.querySelector(":focus");
    queue = [];
    position = 0;
    answers = [];
    takenBack = 0;
    fill(text);
    show(true);
    text.focus({ preventScroll: true });
    turn(0);
  }

  function close(): void {
    show(false);
    opener?.focus();
  }

  session.watch(["busy", "error", "link", "state"], refresh);
  // The question whether undone steps may go is asked under the sheet.
  session.watch(["confirming"], () => session.now.confirming && !element.hidden && show(false));
  return { element, open };
}

function keyed(key: string, label: string, onclick: () => unknown): HTMLElement {
  const attributes = { type: "button", "data-key": key, "aria-keyshortcuts": key, onclick };
  const name = html("bdi", "", {}, label);
  return html("button", "button", attributes, html("kbd", "", { "aria-hidden": "true" }, key), name);
}
