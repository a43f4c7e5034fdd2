import type { Grid } from "./grid";
import { END, type Rows } from "./rows";
import type { Position } from "./selection";

/** What the mouse and the keyboard can ask of a table. */
export interface Commands {
  sort(column: number, keepOthers: boolean): void;
  openColumn(column: number): void;
  openValue(position: Position): void;
  goTo(position: Position, extend: boolean): void;
  copy(): void;
  focusSearch(): void;
  focusRowNumber(): void;
  escape(): void;
}

export function listenToMouse(grid: Grid, rows: Rows, commands: Commands): void {
  const { node, selection } = grid;
  let dragging = false;
  node.addEventListener("mousedown", (event) => {
    const target = grid.targetOf(event);
    dragging = event.button === 0 && target?.part === "cell";
    if (event.button !== 0 || !target) {
      return;
    }
    // The notebook would take a click with Shift for a selection of its cells.
    event.stopPropagation();
    event.preventDefault();
    node.focus({ preventScroll: true });
    if (target.part === "cell") {
      selection.moveTo(target, event.shiftKey);
    } else if (target.part === "number") {
      const row = event.shiftKey ? (selection.range?.fromRow ?? target.row) : target.row;
      selection.span({ row, column: rows.columns.length - 1 }, target);
    }
    void grid.draw();
  });
  node.addEventListener("mouseover", (event) => {
    const target = grid.targetOf(event);
    dragging &&= event.buttons === 1;
    if (dragging && target?.part === "cell") {
      selection.moveTo(target, true);
      void grid.draw();
    }
  });
  node.addEventListener("click", (event) => {
    const resizes = (event.target as HTMLElement).classList.contains("rt-column-resize");
    const target = resizes ? null : grid.targetOf(event);
    if (target?.part === "name") {
      commands.sort(target.column, event.shiftKey);
    } else if (target?.part === "type") {
      commands.openColumn(target.column);
    }
  });
  node.addEventListener("dblclick", (event) => {
    const target = grid.targetOf(event);
    if (target?.part === "cell") {
      commands.openValue(target);
    }
  });
}

export function listenToKeys(grid: Grid, rows: Rows, commands: Commands): void {
  grid.node.addEventListener("keydown", (event) => {
    const { cursor } = grid.selection;
    const last = rows.columns.length - 1;
    const move = (row: number, column: number): void =>
      commands.goTo(
        { row: Math.max(0, row), column: Math.max(0, Math.min(last, column)) },
        event.shiftKey,
      );
    const keys: Record<string, () => void> = {
      arrowup: () => move(cursor.row - 1, cursor.column),
      arrowdown: () => move(cursor.row + 1, cursor.column),
      arrowleft: () => move(cursor.row, cursor.column - 1),
      arrowright: () => move(cursor.row, cursor.column + 1),
      pageup: () => move(cursor.row - grid.pageRows, cursor.column),
      pagedown: () => move(cursor.row + grid.pageRows, cursor.column),
      home: () => move(cursor.row, 0),
      end: () => move(cursor.row, last),
      "ctrl home": () => move(0, cursor.column),
      "ctrl end": () => move(END, cursor.column),
      "ctrl arrowup": () => move(0, cursor.column),
      "ctrl arrowdown": () => move(END, cursor.column),
      "ctrl a": () => {
        grid.selection.span({ row: END - 1, column: last }, { row: 0, column: 0 });
        void grid.draw();
      },
      "ctrl c": () => commands.copy(),
      enter: () => commands.openValue(cursor),
      escape: () => commands.escape(),
      s: () => commands.sort(cursor.column, event.shiftKey),
      f: () => commands.openColumn(cursor.column),
      g: () => commands.focusRowNumber(),
      "/": () => commands.focusSearch(),
    };
    const name = (event.ctrlKey || event.metaKey ? "ctrl " : "") + event.key.toLowerCase();
    // Shift-Enter and Ctrl-S stay the notebook's.
    const act = event.altKey || (name === "enter" && event.shiftKey) ? undefined : keys[name];
    grid.node.toggleAttribute("data-lm-suppress-shortcuts", name.length === 1 || act !== undefined);
    if (act) {
      event.preventDefault();
      event.stopPropagation();
      act();
    }
  });
}
