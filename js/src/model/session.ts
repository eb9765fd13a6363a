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
import { COLUMN, type Palette } from "./look";
import { paintOf } from "./paint";
import { Shadings } from "./shadings";
import { latest, Store } from "./store";
import { actAt, acts } from "./story";
import { contains, type Topic, Topics } from "./topics";
import { opening, type View } from "./view";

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
const PAINTED: (keyof Palette)[] = ["topics", "colour", "shading", "only", "found", "theme"];

/** One explorer's state, and what the user can do to it. Views read `now` and watch for changes. */
export class Session extends Store<View> {
  readonly shadings = new Shadings((step, column) => this.look("shading", { step, column }));
  private readonly travelling = latest();

  constructor(
    readonly host: Host,
    readonly signal: AbortSignal,
  ) {
    super(opening(host));
    host.listen({
      state: (state) => this.receive(state),
      node: (selected) => this.follow(selected),
      marked: (marked) =>
        this.set(marked ? { marked: {}, subset: "all", query: "", ticked: [] } : { marked: null }),
      link: (link) => this.set({ link }),
    });
    const finding = latest();
    this.watch(["query", "marked", "scene"], () => {
      const selection = { ...this.selection, node: null, rows: [], subset: "all" as const };
      const wanted = selection.query || selection.marked;
      finding(wanted ? this.look("find", { selection }) : Promise.resolve(null), (found) =>
        this.set({ found }),
      );
    });
    const shading = latest();
    this.watch(["colour", "scene"], () => {
      const { colour, scene } = this.now;
      const column = colour.slice(COLUMN.length);
      shading(colour.startsWith(COLUMN) ? this.shadings.get(scene, column) : undefined, (shading) =>
        this.set({ shading }),
      );
    });
  }

  get selection(): Selection {
    const { scene, selected, subset, query, marked, ticked } = this.now;
    return { step: scene.step, node: selected, subset, query: query.trim(), marked: !!marked, rows: ticked };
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
    this.choose({ selected, subset, focus, ticked: [], marked: null });
  }

  /** The subsets that a topic has in the step on show; the one to start with comes first. */
  subsets(node: number | null): Subset[] {
    const { scene, state, cursor } = this.now;
    if (node === null || state.timeline.steps[scene.step].kind !== "add") return ["all"];
    const fresh = scene.nodes.before[scene.nodes.id.indexOf(node)] === null;
    const arrivals: Subset[] = fresh ? [] : ["arrived", ...LISTS];
    // Halfway through a step, only what arrived at a topic is the same as at its end.
    return cursor !== null && !fresh ? arrivals : ["all", "batch", ...arrivals];
  }

  /** Shows another step of history. The taxonomy stays where it is. */
  async travel(step: number): Promise<void> {
    const { scene } = this.now.state;
    const wanted = step === scene.step ? Promise.resolve(scene) : this.look("scene", { step });
    this.set({ loading: true });
    await this.travelling(wanted, (scene) => this.choose({ scene, cursor: null, subset: "all", ticked: [] }));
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
    this.choose({ selected, subset: this.subsets(selected)[0], focus, ticked: [], marked: null, query: "" });
  }

  /** Asks a question. A failure is shown in the widget and gives undefined. */
  async look<Name extends keyof Lookups>(name: Name, ask: Ask<Name>): Promise<Answer<Name> | undefined> {
    const { revision } = this.now.state;
    // An answer about a tree that has since changed is of no use, and neither is its failure.
    const current = () => revision === this.host.state.revision;
    const answer = await this.send(name, ask, current);
    return current() ? answer : undefined;
  }

  /** Runs a command, showing `busy` meanwhile. A failure is shown in the widget and gives undefined. */
  async run<Name extends keyof Commands>(busy: string, name: Name, ask: Ask<Name>) {
    if (CHANGES.includes(name) && !(await this.mayDropUndone())) return undefined;
    this.set({ busy, error: null, picking: null });
    const answer = await this.send(name, ask);
    this.set({ busy: null });
    return answer;
  }

  protected override derive(view: View, before: View): View {
    const changed = (keys: (keyof View)[]) => keys.some((key) => view[key] !== before[key]);
    if (changed(["scene"])) Object.assign(view, { story: view.scene.story, only: null, picking: null });
    if (changed(["scene", "cursor", "selected", "picking"])) view.pointed = null;
    if (changed(["colour"])) view.shading = null;
    if (changed(["scene", "cursor"])) {
      view.topics = Topics.of(view.scene, view.cursor === null ? [] : acts(view.story).slice(view.cursor));
    }
    if (!view.topics.get(view.selected)) view.selected = null;
    if (!view.topics.get(view.focus)?.children.length) {
      view.focus = view.topics.get(view.focus)?.parent?.id ?? ROOT;
    }
    // A column's values are on their way: the old colours stay until then, rather than flash.
    const awaited = view.colour.startsWith(COLUMN) && changed(["colour"]) && !changed(["topics"]);
    if (changed(PAINTED) && !awaited) view.paint = paintOf(view);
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

  /** Undoing a correction or two and going on is everyday work. Losing a batch that way is not. */
  private async mayDropUndone(): Promise<boolean> {
    const { steps = 0, documents = 0 } = this.now.state.timeline.atStake ?? {};
    if (!documents && steps <= 2) return true;
    const agreed = await new Promise<boolean>((confirming) => this.set({ confirming, picking: null }));
    this.set({ confirming: null });
    return agreed;
  }

  /** Python chose a node. If the tree on show does not have it, the present one may. */
  private follow(selected: number | null): void {
    const absent = selected !== null && !this.now.topics.get(selected);
    if (absent) this.set({ scene: this.now.state.scene, cursor: null });
    this.set({ selected, subset: "all", ticked: [], focus: this.focusFor(selected) });
  }

  private receive(state: State): void {
    if (state.revision === this.now.state.revision) {
      this.set({ state: { ...this.now.state, timeline: state.timeline } });
      return;
    }
    this.travelling(undefined);
    this.now.confirming?.(false);
    const stepping = this.now.cursor !== null;
    const known =
      !this.now.colour.startsWith(COLUMN) || state.columns.includes(this.now.colour.slice(COLUMN.length));
    this.set({
      state,
      scene: state.scene,
      cursor: null,
      subset: "all",
      ticked: [],
      colour: known ? this.now.colour : "changes",
    });
    // That selection was the step-through's doing, not the user's.
    if (stepping) this.select(null);
  }

  /** The focus to zoom to, if any other is needed, for a topic to be in plain sight. */
  focusFor(id: number | null, picture = this.now.picture): number {
    const { topics, focus } = this.now;
    // The sunburst draws all that is wide enough, and a picture that holds still is easier to follow.
    const levels = picture === "sunburst" ? Number.POSITIVE_INFINITY : 2;
    const [topic, current] = [topics.get(id), topics.get(focus) ?? topics.root];
    if (!topic) return focus;
    const visible = (from: Topic) =>
      contains(from, topic) && topic.depth - from.depth <= levels && topic.size >= from.size / 150;
    if (visible(current)) return focus;
    const grandparent = topic.parent?.parent;
    return (grandparent && visible(grandparent) ? grandparent : (topic.parent ?? topic)).id;
  }
}
