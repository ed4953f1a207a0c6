// The matrix: a table for each folder, with a row for each scenario and a column for each version.

const MARKS = {passed: "✓", reproduced: "●", fixed: "▲", failed: "✗", skipped: "–", error: "!"};

function statusClass(run) {
  return run.status + (run.counts_as_failure ? ".failure" : "");
}

function columnOf(run) {
  return run.version + (run.engine === "real" ? " real" : "");
}

function matrixCell(runs) {
  return el("td", runs.map((run) => el(`a.cell.${statusClass(run)}`, {
    href: `#run=${run.number}`,
    title: [run.status, run.symptom ?? run.rule ?? run.reason].filter(Boolean).join(": "),
    "aria-label": `${run.name}, ${run.system} ${columnOf(run)}: ${run.status}`,
    "data-run": run.number,
  }, MARKS[run.status], el("span.word", " ", run.status))));
}

// Whether those that were made ended differently, or broke different rules.
function differ(runs) {
  const outcome = (run) => [run.status, ...new Set(run.violations.map(({rule}) => rule).sort())];
  const made = runs.filter((run) => run.status !== "skipped");
  return new Set(made.map((run) => outcome(run).join())).size > 1;
}

function matrixRow(runs, columns) {
  const {name, file, tags} = runs[0];
  const words = [name, file, ...tags, ...runs.flatMap((run) => [run.status, run.rule, run.symptom])];
  const byColumn = groupBy(runs, columnOf);
  return el(`tr.${differ(runs) ? "differs" : ""}`, {"data-words": words.join(" ").toLowerCase()},
    el("th", {scope: "row", title: file}, name),
    columns.map((column) => matrixCell(byColumn.get(column) ?? [])));
}

function matrixTable(title, runs) {
  const columns = [...new Set(runs.map(columnOf))]
    .sort((a, b) => a.localeCompare(b, "en", {numeric: true}));
  const scenarios = groupBy(runs, (run) => `${run.document} ${run.file}`);
  return el(`table.${columns.length > 4 ? "narrow" : ""}`,
    el("thead", el("tr",
      el("th", {scope: "col"}, title), columns.map((column) => el("th", {scope: "col"}, column)))),
    el("tbody", urgentFirst(scenarios.values()).map((row) => matrixRow(row, columns))));
}

// Left and right go through the runs in order; up and down, to the next row's nearest run.
function neighbourOf(matrix, link, key) {
  const way = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
  const rows = [...matrix.querySelectorAll("tbody tr:not([hidden])")];
  const linksIn = (row) => [...row?.querySelectorAll("a") ?? []];
  if (key === "ArrowLeft" || key === "ArrowRight") {
    const links = rows.flatMap(linksIn);
    return links[links.indexOf(link) + way];
  }
  const distance = (other) => Math.abs(other.parentElement.cellIndex - link.parentElement.cellIndex);
  return linksIn(rows[rows.indexOf(link.closest("tr")) + way])
    .sort((a, b) => distance(a) - distance(b))[0];
}

function foldersOf(run) {
  return run.file.split("/").slice(0, -1);
}

// How many of the outermost folders all the runs' files are in.
function sharedDepth(runs) {
  const paths = runs.map(foldersOf);
  const depth = paths[0].findIndex((folder, i) => paths.some((path) => path[i] !== folder));
  return depth < 0 ? paths[0].length : depth;
}

// The folder, less what all share; with the system, unless the folder names it.
function groupTitle(run, depth) {
  const folders = foldersOf(run).slice(depth);
  if (folders.includes(run.system)) return folders.join("/");
  return [run.system, folders.join("/")].filter(Boolean).join(": ");
}

function drawMatrix(matrix, runs) {
  const depth = runs.length > 0 ? sharedDepth(runs) : 0;
  const groups = groupBy(runs, (run) => `${run.system} ${groupTitle(run, depth)}`);
  for (const group of urgentFirst(groups.values()))
    matrix.append(matrixTable(groupTitle(group[0], depth), group));
  matrix.addEventListener("keydown", (event) => {
    if (!event.key.startsWith("Arrow") || event.altKey || !event.target.matches("a.cell")) return;
    event.preventDefault();
    neighbourOf(matrix, event.target, event.key)?.focus();
  });
}

// Only the chosen run is a tab stop; the arrow keys reach the others.
function markInMatrix(matrix, run) {
  for (const link of matrix.querySelectorAll("a.cell")) {
    const chosen = Number(link.dataset.run) === run.number;
    link.setAttribute("aria-current", chosen);
    link.tabIndex = chosen ? 0 : -1;
    if (chosen) link.scrollIntoView({block: "nearest", inline: "nearest"});
  }
}

function filterMatrix(matrix, text, onlyDiffering) {
  const wanted = text.toLowerCase().split(/\s+/);
  for (const table of matrix.children) {
    const rows = [...table.tBodies[0].rows];
    for (const row of rows) {
      row.hidden = (onlyDiffering && !row.matches(".differs")) ||
        !wanted.every((word) => row.dataset.words.includes(word));
    }
    table.hidden = rows.every((row) => row.hidden);
  }
  const first = matrix.querySelector("tr:not([hidden]) a.cell");
  if (first) first.tabIndex = 0;
}

function drawTotals(totals, runs) {
  const byStatus = groupBy(runs, (run) => run.status);
  totals.append(plural(runs.length, "run"));
  for (const [status, mark] of Object.entries(MARKS)) {
    if (byStatus.has(status))
      totals.append(el(`span.badge.${status}`, `${mark} ${byStatus.get(status).length} ${status}`));
  }
}
