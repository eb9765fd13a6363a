/** The small parts that several views share. */

import { type Child, html, svg } from "../dom";
import { inkOn } from "../drawing/theme";
import { palette, styleOf } from "../model/operators";
import type { List } from "../protocol";

const ICONS = {
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM10.4 10.4 14 14",
  undo: "M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H6.5",
  redo: "m10.5 3 3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3.5",
  download: "M8 2.5v8M4.8 7.5 8 10.7l3.2-3.2M3 13.5h10",
  expand: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  play: "M5 3v10l8-5Z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  next: "M4 3.5v9L10 8ZM12.5 3.5v9",
  left: "M10 3.5 5.5 8l4.5 4.5",
  right: "M6 3.5 10.5 8 6 12.5",
  close: "m4 4 8 8M12 4l-8 8",
  pencil: "m3 13 .6-3 7-7L13 5.4l-7 7ZM9.3 4.3l2.4 2.4",
  pin: "M5.5 2.5h5M6.5 2.5v4L4 9.5h8L9.5 6.5v-4M8 9.5V14",
};

export function icon(name: keyof typeof ICONS): SVGElement {
  return svg(
    "svg",
    "icon",
    { viewBox: "0 0 16 16", "aria-hidden": "true" },
    svg("path", "", { d: ICONS[name] }),
  );
}

export function button(label: string, onclick: () => unknown, classes = "", ...before: Child[]) {
  return html(
    "button",
    `button ${classes}`,
    { type: "button", "data-key": label, onclick },
    ...before,
    label,
  );
}

export function iconButton(name: keyof typeof ICONS, label: string, onclick: () => unknown) {
  const attributes = { type: "button", title: label, "aria-label": label, "data-key": label, onclick };
  return html("button", "button square", attributes, icon(name));
}

/** Marks a button as unusable but keeps it focusable, so the keyboard's place survives a busy moment. */
export function enable<E extends HTMLElement>(element: E, enabled: boolean): E {
  element.setAttribute("aria-disabled", `${!enabled}`);
  return element;
}

/** One choice among a few, all in sight. */
export function segments<Value extends string>(
  label: string,
  options: [Value, string][],
  chosen: Value | null,
  choose: (value: Value) => void,
): HTMLElement {
  const buttons = options.map(([value, text]) => {
    const option = button(text, () => choose(value));
    option.setAttribute("aria-pressed", `${value === chosen}`);
    return option;
  });
  return html("div", "segments", { role: "group", "aria-label": label }, ...buttons);
}

export function option(value: string, label = value): HTMLOptionElement {
  return html("option", "", { value }, label);
}

export function swatch(colour: string, glyph = "", dark = colour): HTMLElement {
  const style = `background:light-dark(${colour},${dark});color:light-dark(${inkOn(colour)},${inkOn(dark)})`;
  return html("span", "swatch", { style, "aria-hidden": "true", "data-glyph": glyph });
}

/** Some words after the dot of far, within or close. */
export function tally(list: List, ...text: Child[]): HTMLElement {
  return html("span", "tally", { style: `--tie-dot:${palette.lists[list]}` }, ...text);
}

export function operatorSwatch(operator: string): HTMLElement {
  const { colour, glyph, dark } = styleOf(operator);
  return swatch(colour, glyph, dark);
}

/** Closes a menu or an opened document, and leaves the keyboard on what opened it. */
export function shut(details: HTMLDetailsElement): void {
  details.open = false;
  details.querySelector("summary")?.focus({ preventScroll: true });
}
