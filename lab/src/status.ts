import type { Activity } from "./activity";
import { button, count, element } from "./dom";
import type { Rows } from "./rows";

/** The line under the grid: how large the table is, and what is going on. */
export class StatusLine {
  readonly node = element("div", { className: "cortado-status" });

  private readonly size = element("span", { className: "cortado-size" });
  private readonly message = element("span", { role: "status" });
  private readonly counter: HTMLElement;
  private readonly stop: HTMLElement;

  constructor(
    private readonly rows: Rows,
    private readonly activity: Activity,
  ) {
    this.counter = button("Count rows", "Count all rows of this view", () => void rows.count());
    this.stop = button("Stop", "Stop this request", () => activity.cancelAll());
    this.stop.classList.add("cortado-soon");
    this.node.append(this.counter, this.size, this.message, this.stop);
    this.update();
  }

  update(): void {
    const { total, columns } = this.rows;
    const { error, notice, progress, isWorking, connection } = this.activity;
    const rows = total === undefined ? "" : `${count(total, "row")} × `;
    this.counter.hidden = total !== undefined;
    this.size.textContent = rows + count(columns.length, "column");
    this.stop.hidden = !isWorking;
    const busy = isWorking ? "Waiting: the kernel is busy with a cell." : "The kernel is busy.";
    const working = connection.isBusy ? busy : isWorking ? progress || "Working…" : "";
    this.message.textContent = error || working || notice;
    this.message.className = error ? "cortado-error" : working ? "cortado-soon" : "";
  }
}
