import { svg } from "../dom";
import type { Look } from "../model/look";
import { inkOn } from "./theme";

/** A disc in a look's colour, with its glyph. */
export function dot({ fill, glyph }: Look, x: number, y: number, r: number, stroke: string): SVGElement {
  const letter = { x, y: y + r / 2, "text-anchor": "middle", "font-size": r * 1.45, "font-weight": 700 };
  const circle = svg("circle", "", { cx: x, cy: y, r, fill, stroke });
  return svg("g", "", {}, circle, glyph && svg("text", "", { ...letter, fill: inkOn(fill) }, glyph));
}
