// The timeline: time runs down, with a lane for the cluster and one for each node.

const WINDOW = 600; // The most events drawn at once.
const MOST_LANES = 8; // Further nodes share the last lane.

function stepText(run, step) {
  if (step === 0) return run.fixture != null ? "the fixture" : "the set-up";
  return run.steps[step - 1]?.text ?? "the grace period after the last step";
}

// The volume as the scenario names it, or by its external ID if several share that.
function volumeName(run, id) {
  if (id == null) return "the node's own disk";
  run.volumesById ??= groupBy(run.volumes, (volume) => volume.external_id);
  const declared = run.volumesById.get(id);
  return declared?.length === 1 ? declared[0].ref : id;
}

function volumeChip(run, id) {
  return el("span.volume", {title: id}, volumeName(run, id));
}

function pathLine(word, path) {
  return path != null && el("div.path", word, " ", pathText(path));
}

function harmLine(harm) {
  return harm != null && el("div.harm", "→ ", harm);
}

// Claims and controller calls are about a node, but are the cluster's doing.
function laneOf(run, event) {
  if (event.kind === "claim" || event.call?.startsWith("Controller")) return 0;
  return Math.min(run.nodes.indexOf(event.node) + 1, MOST_LANES);
}

function describeCall(run, event, where) {
  const failed = event.code !== "OK";
  return [
    el("b", event.call), " ", event.volume != null && volumeChip(run, event.volume), where,
    failed && [" ", el("span.code", event.code)],
    event.path != null && pathLine("from", event.staging_path),
    pathLine("at", event.path ?? event.staging_path),
    failed && el("div", event.text),
  ];
}

// `where` names the node if the event's lane does not.
function describe(run, event, where, violation) {
  const volume = volumeChip(run, event.volume);
  switch (event.kind) {
    case "call": return describeCall(run, event, where);
    case "mount": return ["mounted ", volume, pathLine("at", event.path)];
    case "unmount": return ["unmounted ", volume, pathLine("from", event.path)];
    case "claim": return ["claim of ", event.alloc, " on ", volume, where, ": ", event.text];
    case "task": return ["job ", el("b", event.alloc), ": ", event.text];
    case "fault": return ["fault", event.volume != null && [" on ", volume], where, ": ", event.text];
    case "violation":
      return [el("b", event.text), el("div", violation?.message), harmLine(violation?.harm)];
    default: {
      const obvious = event.node != null && run.volumes.length === 1;
      return [event.volume != null && !obvious && [volume, ": "], event.text];
    }
  }
}

function eventCard(run, index, lane) {
  const event = run.events[index];
  run.violationAt ??= new Map(run.violations.map((each) => [each.event, each]));
  const violation = run.violationAt.get(index);
  const cause = violation && violation.step === run.cause.step;
  const where = lane === 0 && event.node != null && run.nodes.length > 1 && ` (${event.node})`;
  const looks = [event.kind, cause && "cause", event.code && event.code !== "OK" && "refused"];
  return el(`div.event.${looks.filter(Boolean).join(".")}`,
    cause && el("span.aside", "cause"),
    lane === MOST_LANES && run.nodes.length > MOST_LANES && `${event.node}: `,
    describe(run, event, where, violation),
    event.repeats && el("div.repeats", `×${event.repeats.toLocaleString("en")}`));
}

function stepHeading(run, step, columns) {
  return el("tr", el("th", {colspan: columns, scope: "rowgroup"},
    el("a", {href: `#run=${run.number}&step=${step}`},
      el("span.number", `step ${step}`), el("code", stepText(run, step)),
      step === run.cause?.step && el("span.aside", "cause"))));
}

// The stretch of events to draw so that `step` is in it: all of them, unless they are very many.
function windowAround(run, step) {
  const focus = step === run.cause?.step ? run.violations[0].event
    : run.events.findLastIndex((event) => event.step < step) + 1;
  return Math.max(0, Math.min(focus - WINDOW / 2, run.events.length - WINDOW));
}

// Draws the events from `start` into `box`.
function drawTimeline(box, run, start, onMove) {
  const end = Math.min(start + WINDOW, run.events.length);
  const lanes = ["cluster", ...run.nodes.slice(0, MOST_LANES)];
  if (run.nodes.length > MOST_LANES) lanes[MOST_LANES] = "other nodes";
  const table = el("table", el("thead", el("tr", el("th.time", {scope: "col"}, "time"),
    lanes.map((lane) => el("th", {scope: "col"}, lane)))));
  table.style.setProperty("--lanes", lanes.length);
  table.classList.toggle("solo", run.nodes.length === 1);

  let group = null;
  for (let index = start; index < end; index++) {
    const event = run.events[index];
    if (group?.dataset.step !== String(event.step)) {
      group = el(`tbody.${event.step === run.cause?.step ? "cause" : ""}`,
        {"data-step": event.step}, stepHeading(run, event.step, lanes.length + 1));
      table.append(group);
    }
    if (event.kind === "step" || (event.call === "Probe" && event.code === "OK")) continue;
    const lane = laneOf(run, event);
    group.append(el("tr", el("td.time", `${(event.time_us / 1e6).toFixed(3)}s`),
      lanes.map((_, i) => el("td", i === lane && eventCard(run, index, lane)))));
  }

  const more = (count, word, to) => count > 0 &&
    el("button.more", {click: () => onMove(to)}, `${plural(count, `${word} event`)} …`);
  box.replaceChildren(el("div",
    more(start, "earlier", Math.max(0, start - WINDOW)), table,
    more(run.events.length - end, "later", end)));
}
