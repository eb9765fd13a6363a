import { html, refill } from "../dom";
import { count } from "../format";
import type { Key } from "../model/look";
import { styleOf } from "../model/operators";
import type { Session } from "../model/session";
import { swatch } from "./controls";

export function legend(session: Session): HTMLElement {
  const element = html("div", "legend", { role: "group", "aria-label": "Legend" });
  session.watch(["paint"], () => {
    const { title, keys, ramp } = session.now.paint;
    const style = `background:linear-gradient(to right,${ramp?.colours.join(",")})`;
    refill(
      element,
      title && html("span", "legend-title", {}, title),
      ramp?.of && html("span", "legend-title", {}, ramp.of),
      ramp &&
        html(
          "span",
          "scale",
          {},
          html("span", "ramp", { style }),
          ...[ramp.from, ramp.to].map((end) => html("span", "", {}, end)),
        ),
      ...keys.map((key) => entry(session, key)),
    );
  });
  return element;
}

function entry(session: Session, { label, colour, glyph, count: total, operator }: Key): HTMLElement {
  const { only } = session.now;
  const content = [
    swatch(colour, glyph),
    html("span", "key-label", { dir: "auto" }, label),
    total !== undefined && html("span", "quiet", {}, count(total)),
  ];
  if (!operator) return html("span", "key", { title: label }, ...content);
  const attributes = {
    type: "button",
    title: `${operator} ${styleOf(operator).meaning}. Click to show it alone.`,
    "aria-pressed": `${only === operator}`,
    "data-key": operator,
    "data-muted": only !== null && only !== operator,
    onclick() {
      if (session.now.cursor !== null) session.stepTo(null);
      session.set({ only: only === operator ? null : operator });
    },
  };
  return html("button", "key", attributes, ...content);
}
