/** An element. Strings among its children become text, and never HTML. */
export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(text: string, title: string, act: () => void): HTMLButtonElement {
  return element(
    "button",
    { type: "button", className: "cortado-button", title, onclick: act },
    text,
  );
}

export function count(number: number, noun?: string): string {
  const digits = number.toLocaleString("en-US");
  return noun === undefined ? digits : `${digits} ${noun}${number === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
