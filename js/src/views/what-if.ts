import { fill, html, set } from "../dom";
import { percent, plural } from "../format";
import type { Session } from "../model/session";
import type { Ask, Question } from "../protocol";
import { button, enable, option } from "./controls";

/** Well under the 10 MiB at which Jupyter's server drops the connection. */
const CHUNK_BYTES = 1 << 20;

function base64(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** What begins an item of a list. A word processor puts a tab after it, as if it were a cell. */
const BULLET = /^\s*(?:[•◦▪‣·*o§–\-\uf0a7\uf0b7]|(?:\d{1,3}|[a-z])[.)])\s+(?=\S)/;

/** Cells copied from a spreadsheet are a table. Other text has a document for each paragraph, or else each line. */
function parsed(pasted: string): { file: File; reading: string } {
  const lines = pasted.split("\n").filter((line) => line.trim());
  const hasCells = (line: string) => /\S\t/.test(line.replace(BULLET, ""));
  if (lines.length > 1 && lines.slice(0, 2).every(hasCells)) {
    return { file: new File([pasted.replace(/^\s*\n/, "")], "pasted.tsv"), reading: "A table" };
  }
  const paragraphs = pasted.trim().split(/\n\s*\n/);
  const [unit, items] = paragraphs.length > 1 ? ["paragraph", paragraphs] : ["line", lines];
  const isList = items.every((item) => BULLET.test(item));
  const texts = items.map((item) => (isList ? item.replace(BULLET, "") : item).trim());
  return {
    file: new File([JSON.stringify(texts)], "pasted.json"),
    reading: texts.length ? `${plural(texts.length, "document")}, one for each ${unit}` : "",
  };
}

/** The sheet that takes pasted text or a file and asks Python for a preview. Files may be dropped anywhere. */
export function whatIf(session: Session, root: HTMLElement) {
  const text = html("textarea", "paste", {
    "aria-label": "Documents",
    placeholder:
      "Paste documents here: one on each line, with blank lines between them, or as cells from a spreadsheet.",
    oninput: refresh,
  });
  const chooser: HTMLInputElement = html("input", "", {
    type: "file",
    hidden: true,
    onchange: () => send(chooser.files?.[0]),
  });
  const browse = button("Choose a file…", () => chooser.click());
  const submit = () => (asked ? preview() : send(parsed(text.value).file, true));
  const go = button("Preview", submit, "primary");
  const question = html("div", "question");
  const problem = html("p", "problem", { role: "alert" });
  const progress = html("span", "quiet", { role: "status" });
  const sources = html(
    "div",
    "sources",
    {},
    text,
    html("div", "drop", {}, "or drop a file here", browse, chooser),
  );
  const sheet = html(
    "div",
    "sheet",
    { role: "dialog", "aria-label": "What if" },
    html("h3", "title", {}, "What if these documents arrived?"),
    html("p", "quiet", {}, "You will see what they would do. Nothing changes until you commit."),
    sources,
    question,
    problem,
    html("div", "sheet-foot", {}, progress, button("Cancel", cancel), go),
  );
  const element = html("div", "veil", { hidden: true }, sheet);
  let asked: Question | null = null;
  /** What is being worked on or asked about. Cancelling lets go of it. */
  let request: Ask<"preview"> | null = null;
  let working = false;
  /** The text of the last preview. It stays in the box while that is on show, so that more can be added. */
  let previewed = "";
  let opener: HTMLElement | null = null;

  function refresh(): void {
    if (element.hidden) return;
    enable(go, session.ready && (!!asked || !!text.value.trim()));
    enable(browse, session.ready);
    sources.hidden = !!asked;
    fill(go, asked?.key === "replace" ? "Replace it" : "Preview");
    fill(progress, session.now.busy ?? (!asked && parsed(text.value).reading));
    fill(problem, session.now.error);
  }

  function show(shown: boolean): void {
    element.hidden = !shown;
    for (const part of root.children) set(part, { inert: shown && part !== element });
    ask(null);
    session.set({ error: null, playing: false });
  }

  function open(): void {
    opener = root.querySelector(":focus");
    if (!session.now.state.preview && text.value === previewed) text.value = "";
    show(true);
    text.focus();
  }

  function close(): void {
    show(false);
    opener?.focus();
  }

  /** Python cannot be stopped halfway, so it is told to take back what it is working on. */
  function cancel(): void {
    if (working) session.send("withdraw", {});
    request = null;
    close();
  }

  function ask(next: Question | null): void {
    asked = next;
    fill(question);
    refresh();
    if (!next || !request) return;
    const { answers } = request;
    const choose = () => Object.assign(answers, { [next.key]: select.value });
    const select: HTMLSelectElement = html(
      "select",
      "select",
      { onchange: choose },
      ...next.choices.map((choice) => option(...choice)),
    );
    choose();
    fill(question, html("label", "field", {}, next.text, next.choices.length > 0 && select));
    (next.choices.length ? select : go).focus();
  }

  async function send(file: File | undefined, pasted = false): Promise<void> {
    if (!file) return;
    const { name, size } = file;
    const mine = { pasted, answers: {} };
    request = mine;
    ask(null);
    try {
      for (let start = 0; start === 0 || start < size; start += CHUNK_BYTES) {
        const data = await base64(file.slice(start, start + CHUNK_BYTES));
        const busy = `Sending ${name}… ${start ? percent(start / size) : ""}`;
        const sent = await session.run(busy, "upload", { name, size, start, data });
        if (sent === undefined || request !== mine) return;
      }
      await preview();
    } catch {
      session.set({ error: `${name} could not be read. Drop one file, not a folder.` });
    } finally {
      chooser.value = "";
    }
  }

  async function preview(): Promise<void> {
    const mine = request;
    if (!mine) return;
    working = true;
    const answer = await session.run("Working out the preview…", "preview", mine);
    working = false;
    if (request !== mine) return;
    ask(answer ?? null);
    if (answer !== null) return;
    if (mine.pasted) previewed = text.value;
    request = null;
    close();
  }

  const accepts = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return false;
    // Left alone, the browser would open the file in place of the notebook.
    event.preventDefault();
    event.stopPropagation();
    return session.ready;
  };
  set(root, {
    ondragover: (event: DragEvent) => set(root, { "data-dropping": accepts(event) }),
    ondragleave: () => set(root, { "data-dropping": false }),
    ondrop(event: DragEvent) {
      set(root, { "data-dropping": false });
      if (!accepts(event)) return;
      if (element.hidden) open();
      const [file, ...others] = event.dataTransfer?.files ?? [];
      if (others.length) session.set({ error: "Drop one file at a time." });
      else send(file);
    },
  });
  sheet.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) go.click();
    if (event.key !== "Escape") return;
    event.preventDefault();
    cancel();
  });
  session.watch(["busy", "error", "link"], refresh);
  return { element, open };
}
