// What matters most: failures before known bugs, and among those the most harmful.

const STATUS_ORDER = ["failed", "error", "fixed", "reproduced", "passed", "skipped"];
const IMPACT_ORDER = ["data", "outage", "leak", "minor"];

function byUrgency(a, b) {
  return b.counts_as_failure - a.counts_as_failure ||
    STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status) ||
    IMPACT_ORDER.indexOf(a.impact) - IMPACT_ORDER.indexOf(b.impact) ||
    a.harm_rank - b.harm_rank || b.violations.length - a.violations.length;
}

function mostUrgent(runs) {
  return runs.reduce((best, run) => byUrgency(run, best) < 0 ? run : best, runs[0]);
}

// Sorts lists of runs by the most urgent of each.
function urgentFirst(lists) {
  return [...lists].map((runs) => ({runs, first: mostUrgent(runs)}))
    .sort((a, b) => byUrgency(a.first, b.first)).map(({runs}) => runs);
}
