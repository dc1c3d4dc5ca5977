// Draws a laid-out pipeline: activities are HTML, so that they can be buttons, over SVG lines.

const CONDITIONS = ["Succeeded", "Failed", "Completed", "Skipped"];
const ICONS = [
  [/^Copy|CopyJob/, "copy"],
  [/Lookup|GetMetadata|Validation/, "search"],
  [/ForEach|Until/, "loop"],
  [/IfCondition|Switch/, "branch"],
  [/Procedure|Script|Query/, "database"],
  [/Notebook|Spark|Databricks|Function|Custom|HDInsight/, "code"],
  [/Variable/, "variable"],
  [/Pipeline/, "call"],
  [/Web|Teams|Outlook/, "web"],
  [/Wait/, "clock"],
  [/Fail/, "stop"],
  [/Filter/, "funnel"],
  [/Delete/, "bin"],
];
const MARGIN = 28;

const placed = ({ x, y, width, height }) => ({ left: `${x}px`, top: `${y}px`, width: `${width}px`, minHeight: `${height}px` });

class Diagram {
  /** `choose` is called with a finding to select it. */
  constructor(resource, choose) {
    this.resource = resource;
    this.choose = choose;
    this.findings = new Map();
    this.boxes = new Map();
    this.marked = [];
    const [width, height] = [resource.diagram.width + 2 * MARGIN, resource.diagram.height + 2 * MARGIN];
    this.viewport = new Viewport(this.block(resource.diagram, MARGIN, MARGIN, []), width, height, `Diagram of ${resource.name}`);
    this.trail = html("p", { class: "trail" });
    this.element = html("figure", { class: "card" }, this.heading(), this.viewport.element, legend());
  }

  heading() {
    const button = (text, label, click) => html("button", { class: "plain", "aria-label": label, click }, text);
    const title = html("h2", {}, html("span", { class: "kind" }, this.resource.kind), " ", this.resource.name);
    return html(
      "figcaption",
      {},
      html("div", {}, title, this.trail),
      button("−", "Zoom out", () => this.viewport.zoomBy(1 / 1.25)),
      button("+", "Zoom in", () => this.viewport.zoomBy(1.25)),
      button("Fit", "Fit the whole pipeline", () => this.viewport.fit()),
    );
  }

  /** `around` holds the containers of the block, from the outermost on. */
  block({ width, height, boxes, lines }, x, y, around) {
    const incoming = Map.groupBy(lines, ([, , target]) => target);
    const paths = lines.map(([condition, , , d, arrives]) =>
      svg("path", { class: `line ${condition}`, d, "marker-end": arrives ? `url(#arrow-${condition})` : null }),
    );
    return html(
      "div",
      { class: "block", style: placed({ x, y, width, height }) },
      svg("svg", { class: "lines", "aria-hidden": true }, paths),
      boxes.map((box) => this.box(box, incoming.get(box.activity) ?? [], around)),
    );
  }

  box(box, incoming, around) {
    const [name, type, inactive] = this.resource.activities[box.activity];
    const badges = html("span", { class: "badges" });
    const after = incoming.map(([condition, source]) => `After ${this.resource.activities[source][0]}: ${condition}`);
    const head = html(
      "div",
      {
        class: "head",
        title: [name, ...after].join("\n"),
        click: () => this.chooseNext(box.activity),
        keydown: (event) => this.onKey(event, box.activity),
      },
      html("span", { class: "glyph" }, icon(ICONS.find(([pattern]) => pattern.test(type))?.[1] ?? "activity")),
      html(
        "span",
        { class: "names" },
        html("span", { class: "type" }, inactive ? `Inactive ${type}` : type),
        html("span", { class: "name" }, name.split(/(?<=_)/).map((word) => [word, html("wbr")])),
      ),
      html("span", { class: "unseen" }, after.join(". ")),
      badges,
    );
    const lanes = (box.lanes ?? []).map((lane) => [
      html("div", { class: "lane", style: { top: `${lane.top}px` } }, lane.caption),
      this.block(lane, lane.x, lane.y, [...around, { activity: box.activity, caption: lane.caption }]),
    ]);
    const ports = Object.entries(box.ports).map(([condition, top]) => port(condition, { top: `${top}px` }));
    const classes = ["box", box.lanes && "container", inactive && "inactive"];
    const element = html("div", { class: classes.filter(Boolean).join(" "), style: placed(box) }, head, lanes, ports);
    this.boxes.set(box.activity, { element, head, badges, name, around });
    return element;
  }

  /** Put the findings that pass the filters on their activities. Only boxes whose findings change are touched. */
  count(findings) {
    const before = this.findings;
    this.findings = Map.groupBy(findings.filter((it) => this.boxes.has(it.activity)), (it) => it.activity);
    for (const activity of new Set([...before.keys(), ...this.findings.keys()])) {
      const [old, own] = [before, this.findings].map((it) => it.get(activity) ?? []);
      if (old.length === own.length && old.every((finding, index) => finding === own[index])) continue;
      const { element, head, badges } = this.boxes.get(activity);
      for (const severity of SEVERITIES) element.classList.toggle(severity, severity === own[0]?.severity);
      badges.replaceChildren(...badgesOf(own));
      if (own.length) fill(head, { role: "button", tabindex: -1 }, []);
      else for (const name of ["role", "tabindex"]) head.removeAttribute(name);
    }
    this.setTabStop(this.tabStop);
  }

  /** Of the activities with findings, only one takes a Tab. The arrows lead to the others. */
  setTabStop(activity) {
    if (this.findings.has(this.tabStop)) this.boxes.get(this.tabStop).head.tabIndex = -1;
    this.tabStop = this.findings.has(activity) ? activity : this.findings.keys().next().value;
    if (this.tabStop !== undefined) this.boxes.get(this.tabStop).head.tabIndex = 0;
  }

  onKey(event, activity) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (step) {
      const order = [...this.findings.keys()].sort((one, other) => one - other);
      this.setTabStop(order.at((order.indexOf(activity) + step) % order.length));
      this.boxes.get(this.tabStop).head.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      this.chooseNext(activity);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** Each press on an activity selects the next of its findings. */
  chooseNext(activity) {
    const findings = this.findings.get(activity);
    if (findings) this.choose(findings[(findings.indexOf(this.selected) + 1) % findings.length]);
  }

  /** Mark the activity of `place`, and number those that the finding's value passes through. */
  mark(finding, place) {
    this.selected = finding;
    for (const undo of this.marked.splice(0)) undo();
    const boxAt = (at) => report.resources[at.resource] === this.resource && this.boxes.get(at.activity);
    const flag = (box, name) => {
      box.element.classList.add(name);
      this.marked.push(() => box.element.classList.remove(name));
    };
    const steps = pathOf(finding).map((step, index) => [boxAt(step), index + 1]);
    for (const [box, own] of Map.groupBy(steps.filter(([box]) => box), ([box]) => box)) {
      const tags = html("span", { class: "steps" }, own.map(([, step]) => html("span", { class: "step" }, `${step}`)));
      box.element.append(tags);
      this.marked.push(() => tags.remove());
    }
    for (const box of finding.related.map(boxAt)) if (box) flag(box, "involved");
    const current = boxAt(place);
    if (!current) {
      this.trail.textContent = "";
      return this.viewport.reveal([]);
    }
    flag(current, "current");
    this.setTabStop(place.activity);
    // A container may be larger than the view, so the heading names those around the activity.
    const containers = current.around.map(({ activity, caption }) => ({ ...this.boxes.get(activity), caption }));
    const names = containers.map(({ name, caption }) => (caption ? `${name} (${caption})` : name));
    this.trail.textContent = [...names, current.name].join(" › ");
    this.viewport.reveal([current, ...containers.toReversed()].flatMap(({ head, element }) => [head, element]));
  }
}

const port = (condition, style = {}) => html("span", { class: `port ${condition}`, title: condition, style }, icon(condition));

function badgesOf(findings) {
  return [...Map.groupBy(findings, (finding) => finding.severity)].map(([severity, own]) =>
    html(
      "span",
      { class: `badge ${severity}`, role: "img", "aria-label": counted(own.length, severity) },
      icon(severity),
      number(own.length),
    ),
  );
}

function legend() {
  const sample = (condition) => svg("svg", { class: "sample" }, svg("path", { class: `line ${condition}`, d: "M0 5h30" }));
  const entries = CONDITIONS.map((condition) => html("li", {}, port(condition), sample(condition), condition));
  return html("ul", { class: "legend", "aria-label": "Dependency conditions" }, entries);
}
