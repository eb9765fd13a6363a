type Attributes = Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>;
export type Child = Node | string | false | null | undefined;

/** Sets attributes, and listeners for names that start with "on". Null, undefined and false remove one. */
export function set<E extends Element>(element: E, attributes: Attributes): E {
  for (const name in attributes) {
    const value = attributes[name];
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (value === null || value === undefined || value === false) element.removeAttribute(name);
    else {
      const text = value === true ? "" : `${value}`;
      if (element.getAttribute(name) !== text) element.setAttribute(name, text);
    }
  }
  return element;
}

/** Replaces the children. Strings become text nodes: this is why users' text is never markup. */
export function fill<E extends Element>(element: E, ...children: Child[]): E {
  element.replaceChildren(...children.filter((child): child is Node | string => !!child));
  return element;
}

/** Like `fill`, but the keyboard stays on the control with the same `data-key`. */
export function refill(element: Element, ...children: Child[]): void {
  const key = element.querySelector<HTMLElement>(":focus")?.dataset.key;
  fill(element, ...children);
  if (key)
    element.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

function build<E extends Element>(element: E, classes: string, attributes: Attributes, children: Child[]): E {
  // Every class gets the prefix, so that none can meet one of the notebook's.
  if (classes) element.setAttribute("class", classes.replace(/\S+/g, "tie-$&"));
  for (const child of children) if (child) element.append(child);
  return set(element, attributes);
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  classes = "",
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return build(document.createElement(tag), classes, attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  classes = "",
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, attributes, children);
}

/** Calls back with the element's size whenever it has one and it changes. */
export function onResize(
  element: Element,
  signal: AbortSignal,
  resized: (width: number, height: number) => void,
) {
  const observer = new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width && contentRect.height) resized(contentRect.width, contentRect.height);
  });
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}
