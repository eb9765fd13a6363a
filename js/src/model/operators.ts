import palette from "../../../tie_widget/view/palette.json";
import { NO_TOPIC } from "../protocol";

export { palette };

export interface OperatorStyle {
  colour: string;
  /** On a dark page, where a colour that is meant to be quiet would glare. */
  dark?: string;
  glyph: string;
  meaning: string;
}

const styles: Record<string, OperatorStyle> = palette.operators;
const order = Object.keys(styles);

export function styleOf(operator: string): OperatorStyle {
  return styles[operator] ?? { colour: palette.other, glyph: "?", meaning: "changes a topic" };
}

/** Structural operators first: the palette's order. */
export function byRank(a: string, b: string): number {
  return order.indexOf(a) - order.indexOf(b);
}

/** Whether an operator changes the tree's shape, or is the user's own doing. */
export function isStructural(operator: string): boolean {
  return byRank(operator, "label_cluster") < 0;
}

/** Of two operators, either of which may be missing, the one that ranks first. */
export function stronger(a: string | undefined, b: string | undefined): string | undefined {
  if (a === undefined || b === undefined) return a ?? b;
  return byRank(b, a) < 0 ? b : a;
}

export function branchColour(branch: number): string {
  if (branch === NO_TOPIC) return palette.loose;
  return branch < 0 ? palette.other : palette.branches[branch % palette.branches.length];
}
