import type { AnyModel } from "@anywidget/types";
import type { Answer, Ask, Requests, Selection, State, Timeline } from "../protocol";
import type { Host, Link, Listener } from "./host";

export interface Traits {
  _shown: Omit<State, "timeline">;
  _timeline: Timeline;
  _narrowed: Partial<Omit<Selection, "marked">>;
  /** Counts Python's choices of documents; 0 while the choice is the browser's. */
  _marked: number;
  selected_node: number | null;
}

interface Reply {
  id: string;
  started?: true;
  answer?: unknown;
  error?: string;
}

interface Pending {
  resolve(answer: never): void;
  reject(error: Error): void;
}

const PATIENCE_MS = 2500;
const GONE = "The kernel is gone.";

/** The widget's side of the bridge: state comes in traits, everything else in numbered messages. */
export class NotebookHost implements Host {
  readonly live = true;
  readonly texts = true;
  // Every view of a widget hears every reply, so each needs ids of its own.
  private readonly prefix = Math.random().toString(36).slice(2);
  private readonly pending = new Map<string, Pending>();
  private sent = 0;
  private working = false;
  private selecting = false;
  private link: Link = "ready";
  private timer?: number;
  private listener?: Listener;

  constructor(
    private readonly model: AnyModel<Traits>,
    private readonly signal: AbortSignal,
  ) {
    this.on("msg:custom", (reply: Reply) => this.receive(reply));
    this.on("comm:close", () => this.report("gone"));
    this.on("comm_live_update", () => this.report("gone"));
    signal.addEventListener("abort", () => clearTimeout(this.timer));
    // A page that was reloaded while it looked at the past opens on the present, and Python's selection follows.
    const { step } = this.state.scene;
    if ((model.get("_narrowed").step ?? step) !== step)
      this.select({ ...this.selection, step, subset: "all" });
  }

  get state(): State {
    return { ...this.model.get("_shown"), timeline: this.model.get("_timeline") };
  }

  get selection() {
    const { query = "", rows = [], subset = "all" } = this.model.get("_narrowed");
    return {
      node: this.model.get("selected_node") ?? null,
      subset,
      query,
      rows,
      marked: !!this.model.get("_marked"),
    };
  }

  listen(listener: Listener): void {
    this.listener = listener;
    // Some hosts set a message's traits one by one: wait until both are in.
    const refresh = () => queueMicrotask(() => listener.state(this.state));
    this.on("change:_shown", refresh);
    this.on("change:_timeline", refresh);
    this.on("change:selected_node", () => {
      if (!this.selecting) queueMicrotask(() => listener.node(this.selection.node));
    });
    this.on("change:_marked", () => {
      if (!this.selecting) queueMicrotask(() => listener.marked(this.selection.marked));
    });
  }

  select({ marked, ...narrowed }: Selection): void {
    if (this.gone()) return;
    this.selecting = true;
    this.model.set("selected_node", narrowed.node);
    this.model.set("_narrowed", narrowed);
    if (!marked) this.model.set("_marked", 0);
    this.model.save_changes();
    this.selecting = false;
  }

  request<Name extends keyof Requests>(name: Name, ask: Ask<Name>): Promise<Answer<Name>> {
    if (this.gone()) return Promise.reject(new Error(GONE));
    const id = `${this.prefix}-${this.sent++}`;
    return new Promise((resolve, reject) => {
      this.pending.set(id, { resolve, reject });
      if (this.pending.size === 1) this.watch();
      try {
        this.model.send({ id, name, ask });
      } catch {
        // A comm whose kernel has died throws instead of sending.
        this.report("gone");
      }
    });
  }

  /** A restart closes the comm, but a shutdown tells the widget nothing: its manager just has no kernel. */
  private gone(): boolean {
    if ((this.model.widget_manager as { kernel?: unknown } | undefined)?.kernel === null) this.report("gone");
    return this.link === "gone";
  }

  private receive({ id, started, answer, error }: Reply): void {
    const pending = this.pending.get(id);
    if (!pending) return;
    this.working = !!started;
    this.report("ready");
    if (started) return;
    this.pending.delete(id);
    this.watch();
    if (error === undefined) pending.resolve(answer as never);
    else pending.reject(new Error(error));
  }

  private watch(): void {
    clearTimeout(this.timer);
    if (!this.pending.size) return;
    this.timer = setTimeout(() => this.working || this.report("waiting"), PATIENCE_MS);
  }

  private report(link: Link): void {
    if (this.link === link || this.link === "gone") return;
    this.link = link;
    this.listener?.link(link);
    if (link !== "gone") return;
    for (const { reject } of this.pending.values()) reject(new Error(GONE));
    this.pending.clear();
  }

  private on(event: string, callback: (...message: never[]) => void): void {
    const handler = callback as () => void;
    this.model.on(event, handler);
    this.signal.addEventListener("abort", () => this.model.off(event, handler));
  }
}
