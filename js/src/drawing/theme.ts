import { lab } from "d3-color";
import { interpolateRgb } from "d3-interpolate";

/** The page's colours as plain values, so that a saved picture needs no style sheet. */
export interface Theme {
  dark: boolean;
  paper: string;
  ink: string;
  muted: string;
  line: string;
  faded: string;
}

export function mix(from: string, to: string, share: number): string {
  return interpolateRgb(from, to)(share);
}

/** Black or white, whichever reads better on a fill. */
export function inkOn(fill: string): string {
  return lab(fill).l > 52 ? "#14171c" : "#ffffff";
}

export function themeOn(paper: string): Theme {
  const dark = lab(paper).l < 50;
  const ink = dark ? "#e9ebef" : "#1d2129";
  const towards = (share: number) => mix(paper, ink, share);
  return { dark, paper, ink, muted: towards(0.68), line: towards(0.22), faded: towards(dark ? 0.13 : 0.075) };
}

/** Follows the element's background, which the style sheet takes from the notebook or the system. */
export function followTheme(element: HTMLElement, signal: AbortSignal, changed: (theme: Theme) => void) {
  let paper = "";
  const read = () => {
    const now = getComputedStyle(element).backgroundColor;
    if (!now || now === paper) return;
    paper = now;
    changed(themeOn(paper));
  };
  // Hosts announce a theme with an attribute or a class on the body or the root.
  const observer = new MutationObserver(read);
  for (const top of [document.body, document.documentElement]) observer.observe(top, { attributes: true });
  signal.addEventListener("abort", () => observer.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", read, { signal });
  return read;
}
