import { Signal } from "@lumino/signaling";
import type { Connection } from "./connection";
import { messageOf } from "./dom";
import type { Actions } from "./protocol";

/** What a request is for. A newer request for the same cancels an older one. */
export type Purpose = "rows" | "count" | "detail" | "export";

/** One table's requests: which are under way, how far they are, and what the last one said. */
export class Activity {
  readonly changed = new Signal<this, void>(this);
  progress = "";
  notice = "";
  error = "";

  private readonly running = new Map<Purpose, AbortController>();

  constructor(readonly connection: Connection) {}

  get isWorking(): boolean {
    return this.running.size > 0;
  }

  /** The result, or undefined if the request failed or was cancelled. */
  async run<A extends keyof Actions>(
    purpose: Purpose,
    action: A,
    fields: Actions[A][0],
  ): Promise<Actions[A][1] | undefined> {
    this.cancel(purpose);
    const controller = new AbortController();
    this.running.set(purpose, controller);
    this.say({ progress: "", notice: "", error: "" });
    try {
      const result = await this.connection.request(action, fields, {
        signal: controller.signal,
        onProgress: (progress) => this.say({ progress }),
      });
      return controller.signal.aborted ? undefined : result;
    } catch (error) {
      this.error = controller.signal.aborted ? this.error : messageOf(error);
      return undefined;
    } finally {
      if (this.running.get(purpose) === controller) {
        this.running.delete(purpose);
      }
      this.changed.emit();
    }
  }

  cancel(...purposes: Purpose[]): void {
    purposes.forEach((purpose) => this.running.get(purpose)?.abort());
  }

  cancelAll(): void {
    this.cancel(...this.running.keys());
  }

  say(texts: Partial<Pick<Activity, "progress" | "notice" | "error">>): void {
    Object.assign(this, texts);
    this.changed.emit();
  }
}
