import { html } from "../dom";
import type { Session } from "../model/session";
import type { Ask } from "../protocol";
import { button, enable } from "./controls";

/** A button that turns into a field for a name, and then previews the topic that these documents start. */
export function newTopic(session: Session, from: Omit<Ask<"preview_topic">, "name">): HTMLElement {
  const start = enable(button("Make a topic…", ask), session.editable);

  function ask(): void {
    const input: HTMLInputElement = html("input", "topic-name", {
      dir: "auto",
      placeholder: "Name, then Enter",
      "aria-label": "Name of the new topic",
      onkeydown(event: KeyboardEvent) {
        if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
        event.preventDefault();
        const name = input.value.trim();
        input.replaceWith(start);
        start.focus();
        if (event.key === "Enter" && name) session.run("Gathering…", "preview_topic", { ...from, name });
      },
    });
    start.replaceWith(input);
    input.focus();
  }

  return start;
}
