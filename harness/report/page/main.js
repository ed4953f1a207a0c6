// The page's state is its address: #run=2&step=3, both counted as in the reports.

const byId = (id) => document.getElementById(id);
const extras = JSON.parse(byId("extras").textContent);
const report = JSON.parse(byId("report").textContent);
const runs = report.runs.map((run, i) => ({...run, ...extras.runs[i], number: i + 1}));
let view = null;

function chooseStep(step) {
  view.choose(step);
  history.replaceState(null, "", `#run=${view.run.number}&step=${view.step}`);
}

// With no run in the address, the one most worth seeing.
function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const run = runs[address.get("run") - 1] ?? mostUrgent(runs);
  if (!run) return;
  if (run !== view?.run) {
    view = new RunView(run, chooseStep);
    byId("run").replaceChildren(view.element);
    byId("moment").replaceChildren(view.aside);
    byId("moment").hidden = run.events.length === 0;
    byId("run").hidden = false;
    markInMatrix(byId("matrix"), run);
    document.title = visible(`${run.name} (${run.system} ${run.version}) · stagesim`);
  }
  view.choose(parseInt(address.get("step"), 10));
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target === byId("filter")) return;
  if (event.key === "/") byId("filter").focus();
  else if (view && event.key === "j") chooseStep(view.step + 1);
  else if (view && event.key === "k") chooseStep(view.step - 1);
  else return;
  event.preventDefault();
}

byId("version").textContent = report.stagesim;
drawTotals(byId("totals"), runs);
drawMatrix(byId("matrix"), runs);
followAddress();
for (const control of [byId("filter"), byId("differing")]) {
  control.addEventListener("input",
    () => filterMatrix(byId("matrix"), byId("filter").value, byId("differing").checked));
}
addEventListener("hashchange", followAddress);
addEventListener("keydown", onKey);
