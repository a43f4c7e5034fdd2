import { count, element } from "./dom";
import type { Operation, Profile } from "./protocol";

/** Keeps the rows that pass all of these tests. */
export type Narrow = (...tests: [Operation, string][]) => void;

/** A column's figures, and its histogram or commonest values. A click on a bar filters. */
export function profileView(profile: Profile, narrow: Narrow): HTMLElement {
  const facts: [string, string | null][] = [
    ["Rows", count(profile.rows)],
    ["Missing", count(profile.missing) + share(profile.missing, profile.rows)],
    ["Distinct", profile.distinct === null ? null : count(profile.distinct)],
    ["Least", profile.least],
    ["Greatest", profile.greatest],
  ];
  return element(
    "div",
    { className: "cortado-profile" },
    element(
      "dl",
      {},
      ...facts.flatMap(([name, text]) =>
        text === null ? [] : [element("dt", {}, name), element("dd", { title: text }, text)],
      ),
    ),
    profile.bins.length > 0 ? histogram(profile.bins, narrow) : commonest(profile, narrow),
  );
}

function histogram(bins: Profile["bins"], narrow: Narrow): HTMLElement {
  const tallest = Math.max(...bins.map((bin) => bin.count));
  const bars = bins.map((bin) => {
    const last = bin === bins.at(-1);
    const title = `From ${bin.from}, ${last ? "up to" : "below"} ${bin.to}: ${count(bin.count, "row")}`;
    const bar = element("button", { title, ariaLabel: title, disabled: bin.count === 0 });
    bar.style.setProperty("--share", `${bin.count && Math.max(2, (100 * bin.count) / tallest)}%`);
    bar.onclick = () => narrow(["AT_LEAST", bin.from], [last ? "AT_MOST" : "LESS", bin.to]);
    return bar;
  });
  const ends = [bins[0]?.from, bins.at(-1)?.to].map((edge) => element("span", {}, edge ?? ""));
  return element(
    "div",
    {},
    element("div", { className: "cortado-histogram" }, ...bars),
    element("div", { className: "cortado-ends" }, ...ends),
  );
}

function commonest(profile: Profile, narrow: Narrow): HTMLElement {
  const lines = profile.commonest.map((each) => {
    const line = element(
      "button",
      { title: each.value, disabled: !each.whole },
      element("span", {}, each.value),
      element("span", {}, count(each.count)),
    );
    line.style.setProperty(
      "--share",
      `${(100 * each.count) / (profile.commonest[0]?.count ?? 1)}%`,
    );
    line.onclick = () => narrow(["EQUALS", each.value]);
    return line;
  });
  return element("div", { className: "cortado-commonest" }, ...lines);
}

function share(part: number, whole: number): string {
  return part === 0 ? "" : ` (${Number(((100 * part) / whole).toPrecision(3))}%)`;
}
