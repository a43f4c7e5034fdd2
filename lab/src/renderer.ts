import type { IRenderMime, IRenderMimeRegistry } from "@jupyterlab/rendermime";
import { Panel, type Widget } from "@lumino/widgets";
import type { NotebookTables } from "./notebook";
import { MIME_TYPE } from "./protocol";
import { LiveTable } from "./table";

/** An idle kernel answers well within this, and the saved table then never flashes up. */
const PATIENCE_MILLIS = 150;

/** An output: the live table if the kernel holds it, and otherwise the HTML that was saved. */
export class TableRenderer extends Panel implements IRenderMime.IRenderer {
  private model: IRenderMime.IMimeModel | null = null;
  private held: { id: string; token: string } | null = null;
  private turn = 0;

  constructor(
    private readonly tables: NotebookTables,
    private readonly rendermime: IRenderMimeRegistry,
  ) {
    super();
    tables.connection.reset.connect(() => void this.render(), this);
  }

  renderModel(model: IRenderMime.IMimeModel): Promise<void> {
    this.model = model;
    return this.render();
  }

  override dispose(): void {
    this.turn++;
    this.letGo();
    super.dispose();
  }

  private async render(): Promise<void> {
    const model = this.model;
    if (!model) {
      return;
    }
    const turn = ++this.turn;
    this.letGo();
    const live = this.open(model, turn).catch(() => false);
    const late = new Promise<false>((resolve) => setTimeout(() => resolve(false), PATIENCE_MILLIS));
    if (!(await Promise.race([live, late])) && turn === this.turn) {
      const saved = this.rendermime.createRenderer("text/html");
      this.showOnly(saved);
      await saved.renderModel(model);
    }
  }

  private async open(model: IRenderMime.IMimeModel, turn: number): Promise<boolean> {
    const { id } = model.data[MIME_TYPE] as { id: string };
    const opened = await this.tables.connection.request("open", { table: id });
    if (turn !== this.turn || opened.columns.length === 0) {
      return false;
    }
    this.held = { id, token: opened.token };
    this.tables.hold(opened.token);
    this.showOnly(new LiveTable(this.tables, opened, false));
    return true;
  }

  private showOnly(widget: Widget): void {
    [...this.widgets].forEach((old) => old.dispose());
    this.addWidget(widget);
  }

  private letGo(): void {
    if (this.held) {
      this.tables.letGo(this.held.token, this.held.id);
      this.held = null;
    }
  }
}
