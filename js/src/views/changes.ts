import { type Child, html, refill, set } from "../dom";
import { count, duration, plural } from "../format";
import { showsNews } from "../model/look";
import type { Session } from "../model/session";
import { actAt, acts } from "../model/story";
import type { Story } from "../protocol";
import { button, enable, iconButton } from "./controls";
import { highlights, mainTopics, summary } from "./highlights";
import { news } from "./news";
import { operationCard, routingCard } from "./operation";
import { listed, operatorList } from "./operator-list";

/** What the step on show changed: first what matters, then every operator, to read or to step through. */
export function changes(session: Session): HTMLElement {
  const head = html("div", "changes-head");
  const content = html("div", "scroll", { tabindex: 0, role: "group", "aria-label": "What changed" });
  const element = html("div", "changes", { role: "group", "aria-label": "Changes" }, head, content);

  const lead = news(session);
  session.watch(["scene"], async () => {
    const { scene } = session.now;
    const story = scene.story ? undefined : await session.lookUp("story", { step: scene.step });
    if (story && session.now.scene === scene) session.set({ story });
  });
  let folded = showsNews(session.now);
  function draw(): void {
    folded = showsNews(session.now);
    const { story, cursor } = session.now;
    const act = actAt(session.now);
    refill(head, headline(session), story && stepper(session, story));
    set(element, { "data-stepping": cursor !== null });
    set(content, { "aria-live": cursor !== null && "polite" });
    if (story && cursor !== null)
      refill(content, act ? operationCard(session, act) : routingCard(session, story));
    else refill(content, ...account(session, lead));
  }
  session.watch(["scene", "story", "cursor", "only", "picture"], draw);
  // Most colours leave the list as it is, and drawing it takes as long as recolouring does.
  session.watch(["colour"], () => folded === showsNews(session.now) || draw());
  session.watch(["scene", "cursor", "only"], () => {
    content.scrollTop = 0;
  });
  return element;
}

/** Where the news leads, the rest waits until it is asked for. Then the picture shows the operators too. */
function account(session: Session, lead: HTMLElement): Child[] {
  const { scene, story, only, picture } = session.now;
  if (scene.step === 0) return [mainTopics(session)];
  if (only) return [operatorList(session)];
  const folded = showsNews(session.now);
  const foldable = showsNews({ ...session.now, colour: "changes" });
  const label = `${folded ? "Show" : "Hide"} its ${plural(acts(story).length, "operator")}`;
  const toggle = button(label, () => session.set({ colour: folded ? "operators" : "changes" }), "link lead");
  const rest = folded
    ? [picture !== "outline" && mainTopics(session)]
    : [...highlights(session), operatorList(session)];
  return [lead, ...summary(session), foldable && story && set(toggle, { "data-key": "operators" }), ...rest];
}

function headline({ now: { state, scene } }: Session): HTMLElement {
  const { kind, title, policy, documents, skipped, seconds } = state.timeline.steps[scene.step];
  const parts = [
    documents > 0 && plural(documents, "document"),
    skipped > 0 && `${count(skipped)} already here`,
    (documents > 0 || kind === "regenerate") && seconds > 0 && duration(seconds),
    kind === "fit" && plural(scene.nodes.id.length - 1, "topic"),
  ];
  return html(
    "div",
    "headline",
    {},
    html(
      "h3",
      "title",
      { title },
      html("bdi", "", {}, title),
      policy && html("span", "policy", { title: "The policy that placed this batch" }, policy),
    ),
    html("p", "facts", {}, parts.filter(Boolean).join(" · ")),
  );
}

/** The cursor's stops: the routing of a batch, then each operator that the legend lets through. */
function stops(session: Session, { routed }: Story): number[] {
  const operators = listed(session).map(({ stop }) => stop);
  return !session.now.only && Object.keys(routed).length ? [0, ...operators] : operators;
}

function stepper(session: Session, story: Story): HTMLElement | null {
  const { cursor } = session.now;
  const all = stops(session, story);
  if (all.length < 2 && cursor === null) return null;
  if (cursor === null) {
    // Sharing the Next button's key keeps the keyboard there once stepping starts.
    return set(
      button("Step through", () => session.stepTo(all[0])),
      { "data-key": "Next operator" },
    );
  }
  const at = all.indexOf(cursor);
  const go = (to: number) => () => session.stepTo(all[to]);
  return html(
    "div",
    "pager",
    {
      onkeydown(event: KeyboardEvent) {
        const to = { ArrowLeft: at - 1, ArrowRight: at + 1 }[event.key];
        if (to !== undefined && to in all) go(to)();
      },
    },
    html("span", "quiet", {}, `${count(cursor)} / ${count(acts(story).length)}`),
    enable(iconButton("left", "Previous operator", go(at - 1)), at > 0),
    enable(iconButton("right", "Next operator", go(at + 1)), at < all.length - 1),
    iconButton("close", "Stop stepping", () => session.stepTo(null)),
  );
}
