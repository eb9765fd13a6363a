import { html, refill, set } from "../dom";
import { isolated } from "../format";
import { stepAfter } from "../model/history";
import type { Session } from "../model/session";
import { enable, iconButton } from "./controls";

/** Long enough for the arcs to move and for the eye to see what lit up. */
const PAUSE_MS = 1600;

/** Play, pause and step: on through history, and from its end into the queue, one batch a request. */
export function player(session: Session): HTMLElement {
  const element = html("div", "player");
  const behind = () => session.now.scene.step < session.now.state.timeline.position;
  const queued = () => {
    const { preview, timeline } = session.now.state;
    return session.host.live && !preview && !!timeline.next;
  };
  let run = 0;

  /** Goes one step on, and says whether there is another. */
  async function advance(): Promise<boolean> {
    const { scene, state } = session.now;
    if (behind()) {
      await session.travel(stepAfter(state.timeline, scene.step));
      return session.now.scene !== scene && (behind() || queued());
    }
    return (await addNext(`${state.timeline.next}`)) && queued();
  }

  /** Says whether the batch was dealt with. A faulty one is the user's to settle or skip. */
  async function addNext(name: string): Promise<boolean> {
    const givenUp = session.now.state.timeline.atStake?.steps.length;
    let question = await session.run(`Adding ${name}…`, "play", {});
    while (question) {
      const answer = await session.confirm({
        lead: `${isolated(name)} cannot be added as it is.`,
        ...question,
      });
      if (answer === null) return false;
      question = await session.run(`Adding ${name}…`, "play", { answer }, { givenUp });
    }
    return question === null;
  }

  async function play(): Promise<void> {
    const mine = ++run;
    const wanted = () => mine === run && session.now.playing && !session.signal.aborted;
    const wait = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    session.set({ playing: true });
    if (!behind() && !queued()) {
      await session.travel(0);
      await wait();
    }
    while (wanted() && (await advance())) await wait();
    if (mine === run) session.set({ playing: false });
  }

  session.watch(["playing", "state", "scene", "busy", "link", "confirming"], () => {
    const { playing, state } = session.now;
    const free = session.ready || !session.host.live;
    const more = behind() || queued();
    const toggle = playing
      ? iconButton("pause", "Pause", () => session.set({ playing: false }))
      : enable(
          iconButton("play", more ? "Play" : "Replay the history", play),
          free && (more || state.timeline.position > 0),
        );
    toggle.classList.add("tie-primary");
    const step = enable(
      iconButton("next", behind() ? "Next step" : "Next batch", advance),
      free && more && !playing,
    );
    refill(element, set(toggle, { "data-key": "play" }), set(step, { "data-key": "next" }));
  });
  return element;
}
