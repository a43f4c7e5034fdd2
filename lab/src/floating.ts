import { Widget } from "@lumino/widgets";
import { button, element } from "./dom";

/**
 * Shows a widget over the page, for Notebook 7, which has room for one document. JupyterLab's own
 * dialog would take Enter and the arrow keys for itself.
 */
export function showFloating(title: string, content: Widget): void {
  const close = button("Close", "Close", () => {
    content.dispose();
    box.remove();
  });
  const header = element("header", {}, element("b", {}, title), close);
  const box = element("dialog", { className: "cortado-floating", open: true }, header);
  document.body.append(box);
  Widget.attach(content, box);
}
