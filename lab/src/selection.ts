import type { Range } from "./protocol";

export interface Position {
  row: number;
  column: number;
}

/** A rectangle of cells, from where it was begun to the cursor. */
export class Selection {
  cursor: Position = { row: 0, column: 0 };
  private anchor: Position | null = null;

  get range(): Range | null {
    const { anchor, cursor } = this;
    return (
      anchor && {
        fromRow: Math.min(anchor.row, cursor.row),
        toRow: Math.max(anchor.row, cursor.row) + 1,
        fromColumn: Math.min(anchor.column, cursor.column),
        toColumn: Math.max(anchor.column, cursor.column) + 1,
      }
    );
  }

  moveTo(position: Position, extend: boolean): void {
    this.anchor = extend ? (this.anchor ?? this.cursor) : position;
    this.cursor = position;
  }

  span(anchor: Position, cursor: Position): void {
    this.anchor = anchor;
    this.cursor = cursor;
  }

  clear(): void {
    this.anchor = null;
    this.cursor = { row: 0, column: this.cursor.column };
  }

  has(row: number, column: number): boolean {
    const range = this.range;
    return (
      range !== null &&
      row >= range.fromRow &&
      row < range.toRow &&
      column >= range.fromColumn &&
      column < range.toColumn
    );
  }
}
