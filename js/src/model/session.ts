import { isolated, plural } from "../format";
import type { Host } from "../hosts/host";
import {
  type Answer,
  type Ask,
  type Commands,
  LISTS,
  type Lookups,
  type Requests,
  ROOT,
  type Selection,
  type State,
  type Subset,
} from "../protocol";
import { columnOf, type PaintSource } from "./look";
import { paintOf } from "./paint";
import { Shadings } from "./shadings";
import { latest, Store } from "./store";
import { actAt, acts } from "./story";
import { contains, type Topic, Topics } from "./topics";
import { type Confirming, opening, type View } from "./view";

/** The commands that add a step to history, and so drop the steps that were undone. */
const CHANGES: (keyof Commands)[] = [
  "play",
  "commit",
  "rename",
  "move",
  "merge",
  "split",
  "pin",
  "unpin",
  "assign",
];
/** A change in one of these calls for new colours. */
const PAINTED: (keyof PaintSource)[] = ["topics", "colour", "shading", "only", "found", "theme"];
/** So many of the undone steps are named in the question whether they may go. */
const STEPS_NAMED = 4;
/** A topic is in plain sight with one in so many of the focus's documents, and in the tree within so many levels. */
const IN_SIGHT = { oneIn: 150, levels: 2 };

/** One explorer's state, and what the user can do to it. Views read `now` and watch for changes. */
export class Session extends Store<View> {
  readonly shadings = new Shadings((step, column) => this.lookUp("shading", { step, column }));
  private readonly latestScene = latest();
  private readonly latestFound = latest();
  private readonly latestShading = latest();
  private readonly latestTrends = latest();

  constructor(
    readonly host: Host,
    readonly signal: AbortSignal,
  ) {
    super(opening(host));
    host.listen({
      state: (state) => this.receive(state),
      node: (selected) => this.follow(selected),
      marked: (marked) => {
        if (marked) this.set({ marked: {}, subset: "all", query: "", ticked: [] });
        else this.set({ marked: null });
      },
      link: (link) => this.set({ link }),
    });
    this.watch(["query", "marked", "scene"], () => this.refreshFound());
    this.watch(["colour", "scene"], () => this.refreshShading());
    this.watch(["colour", "scene", "playing", "picture"], () => this.refreshTrends());
  }

  get selection(): Selection {
    const { scene, selected, subset, query, marked, ticked, cursor } = this.now;
    const narrowed = { subset, query: query.trim(), marked: !!marked, rows: ticked };
    return { step: scene.step, node: selected, ...narrowed, stepping: cursor !== null };
  }

  /** Whether commands can be sent at all. */
  get ready(): boolean {
    return this.host.live && this.now.link !== "gone" && !this.now.busy && !this.now.confirming;
  }

  /** Whether the tree on show is the taxonomy's own, so that a correction means what it seems to. */
  get editable(): boolean {
    const { state, scene, cursor } = this.now;
    return this.ready && !state.preview && cursor === null && scene.step === state.timeline.position;
  }

  /** A change that the user made to the selection, which Python should hear of. */
  choose(patch: Partial<View>): void {
    this.set(patch);
    this.host.select(this.selection);
  }

  select(selected: number | null, { reveal = false, subset = this.subsets(selected)[0] } = {}): void {
    const focus = reveal ? this.focusFor(selected) : this.now.focus;
    this.choose({ selected, subset, focus, marked: null });
  }

  /** The subsets that a topic has in the step on show; the one to start with comes first. */
  subsets(node: number | null): Subset[] {
    const { scene, state, cursor, topics } = this.now;
    const topic = topics.get(node);
    const held: Subset[] = topic?.own && topic.children.length ? ["all", "own"] : ["all"];
    if (node === null || state.timeline.steps[scene.step].kind !== "add") return held;
    const isNew = scene.nodes.before[scene.nodes.id.indexOf(node)] === null;
    if (isNew) return [...held, "batch"];
    // Halfway through a step, only what arrived at a topic is the same as at its end.
    if (cursor !== null) return ["arrived", ...LISTS];
    return [...held, "batch", "arrived", ...LISTS];
  }

  /** Shows another step of history. The taxonomy stays where it is. */
  async travel(step: number): Promise<void> {
    const { scene } = this.now.state;
    const wanted = step === scene.step ? Promise.resolve(scene) : this.lookUp("scene", { step });
    this.set({ loading: true });
    await this.latestScene(wanted, (scene) => this.choose({ scene, cursor: null, subset: "all" }));
    this.set({ loading: false });
  }

  /** Shows the tree after the step's first `cursor` operators, or leaves the step-through. */
  stepTo(cursor: number | null): void {
    const operation = actAt({ story: this.now.story, cursor });
    this.set({ cursor, playing: false, picking: null });
    const { topics } = this.now;
    const existing = (ids: number[]) => ids.find((id) => topics.get(id)) ?? null;
    const selected = operation ? existing([operation.within.cause, operation.node]) : null;
    const touched = topics.get(operation ? existing(operation.touched) : ROOT);
    // In the sunburst a tiny new topic has a badge and a callout, so it only has to be inside the picture.
    const near = topics.get(this.focusFor(selected));
    const enough = this.now.picture === "sunburst" && near && touched && contains(near, touched);
    const focus = enough ? near.id : this.focusFor(touched?.id ?? null);
    this.choose({ selected, subset: this.subsets(selected)[0], focus, marked: null, query: "" });
  }

  /** Asks a question. A failure is shown in the widget and gives undefined. */
  async lookUp<Name extends keyof Lookups>(name: Name, ask: Ask<Name>): Promise<Answer<Name> | undefined> {
    const { revision } = this.now.state;
    // An answer about a tree that has since changed is of no use, and neither is its failure.
    const current = () => revision === this.host.state.revision;
    const answer = await this.send(name, ask, current);
    return current() ? answer : undefined;
  }

  /**
   * Runs a command, showing `busy` meanwhile. A failure is shown in the widget and gives undefined.
   * `givenUp` is how many undone steps the user has already agreed to lose.
   */
  async run<Name extends keyof Commands>(busy: string, name: Name, ask: Ask<Name>, { givenUp = 0 } = {}) {
    if (CHANGES.includes(name) && !(await this.mayDropUndone(givenUp))) return undefined;
    this.set({ busy, error: null, picking: null });
    const answer = await this.send(name, ask);
    this.set({ busy: null });
    return answer;
  }

  /** Puts a question above the picture. Gives the value of the choice, or null if the user cancels. */
  async confirm(question: Omit<Confirming, "answer">): Promise<string | null> {
    const value = await new Promise<string | null>((answer) =>
      this.set({ confirming: { ...question, answer }, picking: null }),
    );
    this.set({ confirming: null });
    return value;
  }

  protected override derive(view: View, before: View): View {
    const changed = (keys: (keyof View)[]) => keys.some((key) => view[key] !== before[key]);
    if (changed(["scene"]))
      Object.assign(view, { story: view.scene.story, trends: null, only: null, picking: null });
    if (changed(["scene", "cursor", "selected", "picking"])) view.pointed = null;
    if (changed(["colour"])) Object.assign(view, { shading: null, only: null });
    if (changed(["scene", "cursor"])) {
      view.topics = Topics.of(view.scene, view.cursor === null ? [] : acts(view.story).slice(view.cursor));
    }
    if (!view.topics.get(view.selected)) view.selected = null;
    const focus = view.topics.get(view.focus);
    if (!focus?.children.length) view.focus = focus?.parent?.id ?? ROOT;
    // A column's values are on their way: the old colours stay until then, rather than flash.
    const awaited = columnOf(view.colour) !== null && changed(["colour"]) && !changed(["topics"]);
    const trendsCame = ["trend", "changes"].includes(view.colour) && changed(["trends"]);
    if ((changed(PAINTED) && !awaited) || trendsCame) view.paint = paintOf(view);
    return view;
  }

  /** A request without a busy state. A failure that `matters` is shown, and any gives undefined. */
  async send<Name extends keyof Requests>(name: Name, ask: Ask<Name>, matters = () => true) {
    try {
      return await this.host.request(name, ask);
    } catch (error) {
      if (matters() && this.now.link !== "gone") this.set({ error: (error as Error).message });
      return undefined;
    }
  }

  private refreshFound(): void {
    const selection: Selection = { ...this.selection, node: null, rows: [], subset: "all" };
    const wanted = selection.query || selection.marked;
    const question = wanted ? this.lookUp("find", { selection }) : Promise.resolve(null);
    this.latestFound(question, (found) => this.set({ found }));
  }

  private refreshShading(): void {
    const column = columnOf(this.now.colour);
    const question = column === null ? undefined : this.shadings.get(this.now.scene, column);
    this.latestShading(question, (shading) => this.set({ shading }));
  }

  /** They take Python as long as a batch does, so Play does not wait for them unless they are the colours. */
  private refreshTrends(): void {
    const { state, scene, colour, playing, trends, picture } = this.now;
    const listed = (state.timeline.steps[scene.step].kind === "add" || picture === "outline") && !playing;
    const wanted = !trends && (listed || colour === "trend");
    const question = wanted ? this.lookUp("trends", { step: scene.step }) : undefined;
    this.latestTrends(question, (trends) => this.set({ trends }));
  }

  private async mayDropUndone(givenUp: number): Promise<boolean> {
    const { steps = [], documents = 0 } = this.now.state.timeline.atStake ?? {};
    if (steps.length <= givenUp) return true;
    const named = steps.slice(0, STEPS_NAMED).map(isolated);
    if (steps.length > STEPS_NAMED) named.push(`and ${steps.length - STEPS_NAMED} more`);
    const held = documents ? `, with ${plural(documents, "document")}` : "";
    const choice = await this.confirm({
      lead: `This drops ${plural(steps.length, "undone step")}${held}:`,
      text: `${named.join(", ")}. Redo cannot bring that back.`,
      choices: [["drop", "Drop and go on"]],
    });
    return choice !== null;
  }

  /** Python chose a node. If the tree on show does not have it, the present one may. */
  private follow(selected: number | null): void {
    const absent = selected !== null && !this.now.topics.get(selected);
    if (absent) this.set({ scene: this.now.state.scene, cursor: null });
    const { rows } = this.host.selection;
    this.set({ selected, subset: "all", ticked: rows, focus: this.focusFor(selected) });
  }

  private receive(state: State): void {
    if (state.revision === this.now.state.revision) {
      this.set({ state: { ...this.now.state, timeline: state.timeline } });
      return;
    }
    this.latestScene(undefined); // a step that is still on its way belongs to the old tree
    this.now.confirming?.answer(null);
    const stepping = this.now.cursor !== null;
    const column = columnOf(this.now.colour);
    const columnIsGone = column !== null && !state.columns.includes(column);
    this.set({
      state,
      scene: state.scene,
      cursor: null,
      subset: "all",
      // Python knows which of them are still there.
      ticked: this.host.selection.rows,
      colour: columnIsGone ? "changes" : this.now.colour,
    });
    // That selection was the step-through's doing, not the user's.
    if (stepping) this.select(null);
  }

  /** The focus to zoom to, if any other is needed, for a topic to be in plain sight. */
  focusFor(id: number | null, picture = this.now.picture): number {
    const { topics, focus } = this.now;
    // The sunburst draws all that is wide enough, and a picture that holds still is easier to follow.
    const levels = picture === "sunburst" ? Number.POSITIVE_INFINITY : IN_SIGHT.levels;
    const topic = topics.get(id);
    if (!topic) return focus;
    // The outline unfolds as far as it has to.
    if (picture === "outline") return contains(topics.get(focus) ?? topics.root, topic) ? focus : ROOT;
    const visible = (from: Topic) =>
      contains(from, topic) && topic.depth - from.depth <= levels && topic.size >= from.size / IN_SIGHT.oneIn;
    if (visible(topics.get(focus) ?? topics.root)) return focus;
    const grandparent = topic.parent?.parent;
    if (grandparent && visible(grandparent)) return grandparent.id;
    return (topic.parent ?? topic).id;
  }
}
