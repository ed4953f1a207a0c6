// One run: its verdict, and its timeline beside the mounts at the chosen step.

const MOST_LISTED = 12;

function violationList(run, violations, look) {
  return el(`ul.violations.${look}`,
    violations.slice(0, MOST_LISTED).map(({rule, step, message, harm}) => el("li",
      el("a", {href: `#run=${run.number}&step=${step}`}, `step ${step}`),
      el("b", rule), el("span", message, harmLine(harm)))),
    violations.length > MOST_LISTED && el("li", `+${violations.length - MOST_LISTED} more`));
}

function runFacts(run) {
  const cause = run.violations.filter(({step}) => step === run.cause.step);
  const later = run.violations.slice(cause.length);
  const bugLinks = run.known_bugs.map((bug) => bug.link);
  const links = run.links.filter((link) => !bugLinks.includes(link));
  const fact = (name, given, value) => given ? [el("dt", name), el("dd", value)] : null;
  return el("dl",
    fact("Cause", cause.length, violationList(run, cause, "broken")),
    fact("At fault", cause.length, `the ${cause[0]?.at_fault}`),
    fact("Then", later.length, violationList(run, later, "broken")),
    fact("Reason", run.reason, el("pre", run.reason)),
    fact("Warnings", run.warnings.length, el("details",
      el("summary", [...new Set(run.warnings.map(({rule}) => rule))].join(", ")),
      violationList(run, run.warnings, "warned"))),
    fact("Known bug", run.known_bugs.length, run.known_bugs.map((bug) => el("div",
      `${bug.breaks} in ${bug.versions ?? "every version"} `, bug.link && webLink(bug.link)))),
    fact("Links", links.length, links.map((link) => el("div", webLink(link)))),
    fact("Seen in", run.repeats > 1, `${run.occurrences} of ${run.repeats} ` +
      `${run.engine === "real" ? "runs" : "schedules"}; shown is seed ${run.seed}`),
    fact("Logs", run.logs, el("code", run.logs)),
    fact("Replay", run.replay, el("code.command", run.replay)));
}

function runHeading(run) {
  const place = run.cause ? `${run.file}:${run.cause.line}` : run.file;
  const engine = run.engine === "real" ? "real binary" : "model";
  return [
    el("h2", el(`span.badge.${statusClass(run)}`, `${MARKS[run.status]} ${run.status}`), run.name),
    run.symptom && el("p.symptom", "Bug: ", run.symptom),
    el("p.meta", `${run.system} ${run.version} · ${engine} · ${run.disk} disk · `,
      el("code", place)),
    run.about && el("p.about", run.about),
  ];
}

class RunView {
  // `onChoose` is told of each step that the reader picks with the slider.
  constructor(run, onChoose) {
    this.run = run;
    this.lastStep = run.events.at(-1)?.step ?? 0;
    this.timeline = el("div", {id: "timeline"});
    this.mounts = el("div", {id: "mounts"});
    this.title = el("h3", {id: "mounts-title", "aria-live": "polite"});
    this.text = el("code");
    this.slider = el("input", {
      id: "step", type: "range", min: 0, max: this.lastStep, "aria-label": "Step",
      input: () => onChoose(this.slider.valueAsNumber),
    });
    this.element = el("div", runHeading(run), runFacts(run),
      run.events.length > 0 && this.timeline);
    this.aside = el("div", this.title, this.slider, this.text, this.mounts);
  }

  // Without a valid step: the cause, or else the last step that mounted anything.
  choose(step) {
    const {run} = this;
    const fallback = run.cause?.step ?? run.events.findLast(({kind}) => kind === "mount")?.step;
    this.step = Number.isInteger(step) ? Math.max(0, Math.min(step, this.lastStep))
      : fallback ?? this.lastStep;
    this.slider.value = this.step;
    this.title.textContent = `Mounts after step ${this.step}`;
    this.text.textContent = visible(stepText(run, this.step));
    drawMounts(this.mounts, run, this.step);

    const start = windowAround(run, this.step);
    if (start !== this.start) this.moveTo(start);
    this.markStep();
  }

  moveTo(start) {
    this.start = start;
    drawTimeline(this.timeline, this.run, start, (to) => {
      this.moveTo(to);
      this.markStep();
      this.timeline.scrollTop = to < start ? this.timeline.scrollHeight : 0;
    });
  }

  markStep() {
    for (const group of this.timeline.querySelectorAll("tbody")) {
      const chosen = Number(group.dataset.step) === this.step;
      group.querySelector("a").setAttribute("aria-current", chosen ? "step" : "false");
      if (chosen) this.reveal(group);
    }
  }

  // Scrolls the timeline alone, and only if the step begins out of sight.
  reveal(group) {
    const box = this.timeline.getBoundingClientRect();
    const top = box.top + this.timeline.querySelector("thead").offsetHeight;
    const {top: begins, bottom: ends} = group.getBoundingClientRect();
    if (begins < top || ends > box.bottom) this.timeline.scrollTop += begins - top;
    const cause = group.querySelector(".event.cause")?.getBoundingClientRect();
    if (cause && cause.bottom > box.bottom)
      this.timeline.scrollTop += cause.top - (box.top + box.height / 2);
  }
}
