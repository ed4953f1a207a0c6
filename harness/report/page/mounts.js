// The mount tree, made by replaying a run's events.

const MOST_MOUNTS = 300; // Drawn for one node.

// The mounts that stand after `step`, lowest first. `asked` is the volume that a mount's call named.
function mountsAfter(run, step) {
  const stacks = new Map();
  const stackAt = (node, path) => {
    const place = `${node}/${path}`;
    if (!stacks.has(place)) stacks.set(place, []);
    return stacks.get(place);
  };
  for (const event of run.events) {
    if (event.step > step) break;
    if (event.kind === "mount") {
      stackAt(event.node, event.path).push({...event, asked: event.volume});
    } else if (event.kind === "unmount") {
      stackAt(event.node, event.path).pop();
    } else if (event.changed && /^Node(Stage|Publish)Volume$/.test(event.call)) {
      const top = stackAt(event.node, event.path ?? event.staging_path).at(-1);
      if (top) top.asked = event.volume;
    }
  }
  return [...stacks.values()].flatMap((stack) =>
    stack.map((mount, i) => ({...mount, covered: i < stack.length - 1})));
}

function mountItem(run, mount, step, targets = []) {
  const wrong = mount.asked !== mount.volume;
  return el("li",
    el(`div.mount.${wrong ? "wrong" : ""}`,
      volumeChip(run, mount.volume),
      wrong && el("b", ` ✗ not ${volumeName(run, mount.asked)}`),
      mount.covered && " (covered)",
      mount.step === step && el("span.aside", "new"),
      el("div.path", pathText(mount.path))),
    targets.length > 0 && el("ul", targets.map((target) => mountItem(run, target, step))));
}

// Each target hangs from the staging mount that it was published from, while that stands.
function mountTree(run, mounts, step) {
  const drawn = mounts.slice(0, MOST_MOUNTS).sort((a, b) => a.path.localeCompare(b.path, "en"));
  const staged = new Set(drawn.filter((m) => m.staging_path == null).map((m) => m.path));
  const under = groupBy(drawn, (mount) => staged.has(mount.staging_path) ? mount.staging_path : null);
  const leftOut = mounts.length - drawn.length;
  return el("ul",
    under.get(null)?.map((mount) =>
      mountItem(run, mount, step, mount.covered ? [] : under.get(mount.path))),
    mounts.length === 0 && el("li.none", "nothing mounted"),
    leftOut > 0 && el("li.none", plural(leftOut, "more mount")));
}

function drawMounts(box, run, step) {
  const byNode = groupBy(mountsAfter(run, step), (mount) => mount.node);
  box.replaceChildren(el("div", run.nodes.map((node) =>
    el("section", el("h4", node), mountTree(run, byNode.get(node) ?? [], step)))));
}
