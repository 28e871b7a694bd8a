type Child = Node | string | false | undefined;

/** Strings become text nodes. Nothing in the page is ever parsed as markup. */
export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Readonly<Record<string, string>> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export function button(
  attributes: Readonly<Record<string, string>>,
  onClick: () => void,
  ...children: Child[]
): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", onClick);
  return made;
}

/** `replaceChildren` for more children than a call can take as arguments. */
export function fill<T extends Element>(parent: T, children: readonly Node[]): T {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
  return parent;
}

export const icon = (kind: string): HTMLElement => element("i", { class: `mark ${kind}`, "aria-hidden": "true" });

/** Puts something on a track. The style sheet turns positions into lengths, so zooming draws nothing again. */
export function placed(item: HTMLElement, at: number, until = at): HTMLElement {
  item.style.setProperty("--at", String(at));
  item.style.setProperty("--until", String(until));
  return item;
}

/** Scrolls `box` just enough to show `item` below `inset`. Unlike `scrollIntoView`, it leaves the page where it is. */
export function reveal(item: Element, box: Element, inset = 0): void {
  const [inner, outer] = [item.getBoundingClientRect(), box.getBoundingClientRect()];
  const [above, below] = [inner.top - outer.top - inset, inner.bottom - outer.top - box.clientHeight];
  box.scrollTop += above < 0 ? above : Math.min(above, Math.max(below, 0));
}
