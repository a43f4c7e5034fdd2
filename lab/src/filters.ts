import { button, element, form } from "./dom";
import type { Column, Filter, Kind, Operation } from "./protocol";

const WORDS: Record<Operation, string> = {
  CONTAINS: "contains",
  STARTS_WITH: "starts with",
  EQUALS: "=",
  NOT_EQUALS: "≠",
  LESS: "<",
  AT_MOST: "≤",
  GREATER: ">",
  AT_LEAST: "≥",
  MISSING: "is missing",
  PRESENT: "is not missing",
};

const WITHOUT_VALUE: Operation[] = ["MISSING", "PRESENT"];
const ORDERED: Operation[] = ["AT_LEAST", "GREATER", "AT_MOST", "LESS", "EQUALS", "NOT_EQUALS"];
const TEXTUAL: Operation[] = ["CONTAINS", "STARTS_WITH", "EQUALS", "NOT_EQUALS"];

const OFFERS: Record<Kind, { operations: Operation[]; example: string }> = {
  NUMBER: { operations: ORDERED, example: "a number" },
  TIME: { operations: ORDERED, example: "2024-01-31" },
  TEXT: { operations: TEXTUAL, example: "text" },
  BOOLEAN: { operations: ["EQUALS"], example: "true or false" },
  OTHER: { operations: ["CONTAINS"], example: "text" },
};

/** The form that makes a filter on one column. */
export function filterForm(column: number, kind: Kind, add: (filter: Filter) => void): HTMLElement {
  const { operations, example } = OFFERS[kind];
  const choice = element(
    "select",
    { ariaLabel: "Test" },
    ...[...operations, ...WITHOUT_VALUE].map((value) => element("option", { value }, WORDS[value])),
  );
  const input = element("input", { placeholder: example, ariaLabel: "Value", required: true });
  choice.onchange = () => (input.disabled = WITHOUT_VALUE.includes(choice.value as Operation));
  const submit = element("button", { className: "cortado-button" }, "Filter");
  const apply = (): void =>
    add({ column, operation: choice.value as Operation, value: input.disabled ? "" : input.value });
  return form("cortado-filter", apply, choice, input, submit);
}

/** A filter that is in force. A click takes it away. */
export function filterChip(filter: Filter, columns: Column[], remove: () => void): HTMLElement {
  const text = `${columns[filter.column]?.name.text} ${WORDS[filter.operation]} ${filter.value}`;
  const chip = button(text.trim(), "Remove this filter", remove);
  chip.classList.add("cortado-chip");
  return chip;
}
