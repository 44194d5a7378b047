// Builds elements. Strings become text nodes, so nothing that a user names can turn into markup.

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => unknown)>;

function fill<Made extends Element>(element: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value as EventListener);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

/** A function under a name such as `onclick` is a listener. */
export const html = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) => fill(document.createElement(tag), attributes, children);

export const svg = <Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** A list of terms and what each comes to. */
export const definitions = (rows: readonly (readonly [Child, Child])[]): HTMLElement =>
  html("dl", {}, ...rows.flatMap(([term, value]) => [html("dt", {}, term), html("dd", {}, value)]));

/** Calls `update` in the frame after a change of size: resizing in the observer's callback raises an error on the window. */
export function onResize(elements: Element[], signal: AbortSignal, update: () => void): void {
  const observer = new ResizeObserver(() => requestAnimationFrame(() => signal.aborted || update()));
  for (const element of elements) observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** Whether there is room for the panel and the cards beside the scene. The styles use the same width. */
export const isLargeScreen = (): boolean => matchMedia("(min-width: 761px) and (min-height: 480px)").matches;

export const prefersReducedMotion = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;
