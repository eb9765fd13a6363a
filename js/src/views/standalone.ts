/** A picture with its legend, as one SVG file that needs no style sheet. */

import { set, svg } from "../dom";
import { FONT, Lettering } from "../drawing/lettering";
import { inkOn } from "../drawing/theme";
import { count, quoted } from "../format";
import type { Key, Paint } from "../model/look";
import type { Session } from "../model/session";

const LEGEND_PX = 210;
const MARGIN_PX = 8;
const LINE_PX = 20;
const ROOM_PX = LEGEND_PX - 2 * MARGIN_PX;

export function standalone(session: Session, drawing: SVGSVGElement) {
  const lines = legend(session);
  const margin = lines.length ? LEGEND_PX : 0;
  const width = drawing.width.baseVal.value + margin;
  const height = Math.max(drawing.height.baseVal.value, LINE_PX * (lines.length + 1));
  const { paper, ink } = session.now.theme;
  const picture = svg(
    "svg",
    "",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FONT, "font-size": 12, fill: ink },
    svg("rect", "", { width, height, fill: paper }),
    set(drawing.cloneNode(true) as SVGSVGElement, { x: margin }),
    ...lines.map((line, i) => set(line, { transform: `translate(${MARGIN_PX},${LINE_PX * (i + 1)})` })),
  );
  // XML forbids most control characters, and a name may hold one.
  const source = new XMLSerializer().serializeToString(picture).replace(/\p{Cc}/gu, " ");
  return { width, height, source };
}

/** The legend's lines, each with its baseline at 0. */
function legend({ now: { paint, theme, state, query, found } }: Session): SVGElement[] {
  const lettering = new Lettering(12);
  const { title, keys, ramp } = paint;
  const headings = [
    state.preview && "Preview, not committed",
    found && query.trim() && `Search: ${quoted(query.trim())}`,
    title,
    ramp?.of,
  ];
  const lines = headings.flatMap((text) => (text ? lettering.lines(text, ROOM_PX) : []));
  return [
    ...lines.map((line) => svg("text", "", { fill: theme.muted }, line)),
    ...(ramp ? scale(ramp) : []),
    ...keys.map((key) => entry(key, lettering)),
  ];
}

function scale({ colours, from, to }: NonNullable<Paint["ramp"]>): SVGElement[] {
  const stops = colours.map((colour, i) =>
    svg("stop", "", { offset: i / (colours.length - 1), "stop-color": colour }),
  );
  const gradient = svg("linearGradient", "", { id: "scale" }, ...stops);
  const bar = svg("rect", "", { y: -6, width: ROOM_PX, height: 10, rx: 5, fill: "url(#scale)" });
  const ends = [svg("text", "", {}, from), svg("text", "", { x: ROOM_PX, "text-anchor": "end" }, to)];
  return [svg("g", "", {}, gradient, bar), svg("g", "", {}, ...ends)];
}

function entry({ label, colour, glyph, count: total }: Key, lettering: Lettering): SVGElement {
  return svg(
    "g",
    "",
    {},
    svg("rect", "", { y: -12, width: 15, height: 15, rx: 4, fill: colour }),
    svg("text", "", { x: 7.5, "text-anchor": "middle", fill: inkOn(colour) }, glyph),
    svg("text", "", { x: 22 }, lettering.cut(total ? `${label} ${count(total)}` : label, ROOM_PX - 22)),
  );
}
