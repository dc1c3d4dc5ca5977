// Which findings the filters let through, and the controls that set them.

/** An empty list of severities stands for all of them. */
const NO_FILTERS = { text: "", severities: [], rule: "", resource: null };

const searchTexts = new Map();

function searchText(finding) {
  if (!searchTexts.has(finding)) {
    const { path, factory } = report.resources[finding.resource];
    // One finding may stand for many places, and is to be found by the name of each one's resource.
    const others = new Set([...finding.related.map((note) => note.resource), ...finding.further.map(([resource]) => resource)]);
    const names = [...others].map((resource) => report.resources[resource].name);
    const parts = [finding.rule, finding.message, finding.help, whereabouts(finding), path, factory, finding.snippet.join(""), ...names];
    searchTexts.set(finding, parts.join(" ").toLowerCase());
  }
  return searchTexts.get(finding);
}

function passing({ text, severities, rule, resource }) {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  return report.findings.filter(
    (finding) =>
      (!severities.length || severities.includes(finding.severity)) &&
      (!rule || finding.rule === rule) &&
      (!resource || finding.resources.some((it) => report.resources[it] === resource)) &&
      words.every((word) => searchText(finding).includes(word)),
  );
}

class FilterControls {
  /** `change` is called with the filters that are to change. */
  constructor(change) {
    const toggled = (severity) => SEVERITIES.filter((it) => this.filters.severities.includes(it) !== (it === severity));
    const chipOf = (severity) => html("button", { click: () => change({ severities: toggled(severity) }) });
    this.chips = new Map(SEVERITIES.map((severity) => [severity, chipOf(severity)]));
    this.options = Object.keys(report.rules).map((rule) => html("option", { value: rule }));
    // These buttons hide themselves, so they hand the focus on.
    const removing = (filters) => () => {
      change(filters);
      byId("list").focus();
    };
    byId("severities").append(...this.chips.values());
    fill(byId("text"), { input: ({ target }) => change({ text: target.value }) }, []);
    fill(byId("rule"), { change: ({ target }) => change({ rule: target.value }) }, this.options);
    fill(byId("resource"), { click: removing({ resource: null }) }, []);
    fill(byId("clear"), { click: removing(NO_FILTERS) }, []);
  }

  /** Each choice counts what it would show, given the other filters. */
  show(filters) {
    this.filters = filters;
    const { text, severities, rule, resource } = filters;
    const ofSeverity = Map.groupBy(passing({ ...filters, severities: [] }), (finding) => finding.severity);
    for (const [severity, chip] of this.chips) {
      const count = ofSeverity.get(severity)?.length ?? 0;
      chip.className = `toggle ${count ? severity : "none"}`;
      chip.ariaPressed = severities.includes(severity);
      chip.replaceChildren(icon(severity), counted(count, severity));
    }
    const ofRule = Map.groupBy(passing({ ...filters, rule: "" }), (finding) => finding.rule);
    for (const option of this.options) option.textContent = `${option.value} (${number(ofRule.get(option.value)?.length ?? 0)})`;
    if (byId("text").value !== text) byId("text").value = text;
    byId("rule").value = rule;
    Object.assign(byId("resource"), { hidden: !resource, textContent: resource ? `× ${resource.kind} ${resource.name}` : "" });
    byId("applied").hidden = !(text || severities.length || rule || resource);
  }
}
