/* global document, performance, requestAnimationFrame, setTimeout, window */

// Runs in a JupyterLab page, for bench/table.py. It gives the milliseconds of each wait.
window.measureTable = async (rows, turns) => {
  const app = window.jupyterapp;
  const frame = () => new Promise(requestAnimationFrame);
  const until = async (test) => {
    const deadline = performance.now() + 30000;
    while (!test()) {
      if (performance.now() > deadline) throw new Error(`Never came true: ${test}`);
      await frame();
    }
  };
  const panel = () => [...app.shell.widgets("main")].find((widget) => widget.sessionContext);
  await until(() => panel()?.sessionContext?.session?.kernel?.status === "idle");
  app.shell.activateById(panel().id);
  const table = () => document.querySelector(".cortado-table");
  const find = (selector) => table().querySelector(selector);
  const shown = () => find("tbody")?.textContent;
  const quiet = async () => {
    await new Promise((resolve) => setTimeout(resolve, 200));
    await until(() => table().ariaBusy !== "true");
  };
  const run = async (index, code) => {
    const notebook = panel().content;
    notebook.activeCellIndex = index;
    notebook.activeCell.model.sharedModel.setSource(code);
    await app.commands.execute("notebook:run-cell");
    await until(() => notebook.widgets[index].node.querySelector(".cortado-table td"));
  };
  const times = {};
  const time = async (name, act) => {
    const start = performance.now();
    await act();
    await frame();
    (times[name] ??= []).push(performance.now() - start);
    await quiet();
  };
  const redrawn = (act, test = () => true) => {
    const before = shown();
    act();
    return until(() => shown() !== before && test());
  };
  const submit = (input, value) => {
    input.value = value;
    input.form.requestSubmit();
  };
  const goTo = (row) =>
    redrawn(
      () => submit(find("[aria-label='Go to row']"), row),
      () => [...table().querySelectorAll("td")].some((td) => td.textContent === String(row)),
    );

  await run(0, `var t = pd.readParquet("${rows}"); t`);
  for (let turn = 0; turn < turns; turn++) {
    const row = Math.floor(rows * 0.6) + Math.floor(rows / 49) * turn;
    const least = 900 + turn;
    await run(0, "t");
    await quiet();
    await time("jump", () => goTo(row));
    await time("scroll on", () => goTo(row + 1000));
    await time("jump in a cell", () => run(1, `t.iloc(${row}, ${row + 20})`));
    await time("scroll on in a cell", () => run(1, `t.iloc(${row + 1000}, ${row + 1020})`));
    await run(0, "t");
    await quiet();
    find("thead tr:last-child th:nth-child(3)").click();
    await quiet();
    await time("filter", () => redrawn(() => submit(find(".cortado-filter input"), least)));
    await time("filter in a cell", () => run(1, `t.query("v >= ${least}")`));
    await run(0, "t");
    await quiet();
    await time("sort", () => redrawn(() => find("thead th:nth-child(3)").click()));
    await time("sort in a cell", () => run(1, `t.sortValues("v")`));
  }
  return times;
};
