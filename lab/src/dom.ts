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

/** A form whose keys are its own: the notebook would take Enter to edit the cell. */
export function form(className: string, submit: () => void, ...fields: HTMLElement[]): HTMLElement {
  const made = element("form", { className }, ...fields);
  made.dataset.lmSuppressShortcuts = "true";
  made.onkeydown = (event) => {
    // JupyterLab also cancels the line break by which a browser submits.
    if (event.key === "Enter" && event.target instanceof HTMLInputElement && !event.isComposing) {
      event.preventDefault();
      made.requestSubmit();
    }
  };
  made.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return made;
}

export function count(number: number, noun?: string): string {
  const digits = number.toLocaleString("en-US");
  return noun === undefined ? digits : `${digits} ${noun}${number === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
