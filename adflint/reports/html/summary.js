// The findings that pass the filters, ranked by rule and by resource.

const RANKS_AT_ONCE = 15;

/** `filterBy` is called with the filter that leads to the findings of a row. */
const summaryOf = (findings, filterBy) => [byRule(findings, filterBy), byResource(findings, filterBy)];

function byRule(findings, filterBy) {
  const groups = [...Map.groupBy(findings, ({ severity, rule }) => `${severity} ${rule}`).values()];
  const gravity = (own) => SEVERITIES.indexOf(own[0].severity);
  groups.sort((one, other) => gravity(one) - gravity(other) || other.length - one.length);
  const cellsOf = ({ own }) => {
    const { rule, severity } = own[0];
    const name = html("button", { class: "where", click: () => filterBy({ rule }) }, rule);
    const about = html("p", { class: "muted" }, withCode(report.rules[rule].summary));
    const resources = new Set(own.flatMap((finding) => finding.resources)).size;
    return [html("td", {}, severityTag(severity), name, about), figure("td", number(resources), "minor"), figure("td", number(own.length))];
  };
  const titles = [html("th", {}, "Rule"), figure("th", "Resources", "minor"), figure("th", "Findings")];
  return ranking("Findings by rule", titles, groups.map((own) => ({ own, severity: own[0].severity })), cellsOf);
}

/** A finding with many places counts once for each resource that has one of them. */
function byResource(findings, filterBy) {
  const pairs = findings.flatMap((finding) => finding.resources.map((resource) => ({ resource, finding })));
  const rows = [...Map.groupBy(pairs, (pair) => pair.resource)].map(([resource, own]) => {
    const counts = SEVERITIES.map((severity) => own.filter(({ finding }) => finding.severity === severity).length);
    return { resource: report.resources[resource], own, counts, severity: SEVERITIES[counts.findIndex(Boolean)] };
  });
  rows.sort((one, other) => other.counts.map((count, index) => count - one.counts[index]).find(Boolean) ?? 0);
  const cellsOf = ({ resource, counts }) => {
    const name = html("button", { class: "where", click: () => filterBy({ resource }) }, resource.name);
    const figures = counts.map((count) => figure("td", count ? number(count) : ""));
    return [html("td", {}, name, html("p", { class: "muted" }, kindOf(resource))), ...figures];
  };
  const titleOf = (severity) =>
    html("th", { class: `figure ${severity}`, title: severity }, icon(severity), html("span", { class: "unseen" }, severity));
  const titles = [html("th", {}, "Resource"), ...SEVERITIES.map(titleOf)];
  return ranking("Findings by pipeline or other resource", titles, rows, cellsOf);
}

const figure = (tag, content, classes = "") => html(tag, { class: `figure ${classes}` }, content);

/** A table in which each row has a bar for its `own` findings, in the colour of its `severity`. */
function ranking(title, titles, rows, cellsOf) {
  const most = rows.reduce((most, { own }) => Math.max(most, own.length), 1);
  const bar = ({ own }) => html("td", { class: "scale" }, html("div", { style: { width: `${(100 * own.length) / most}%` } }));
  const body = html("tbody");
  const more = inBatches(body, rows, RANKS_AT_ONCE, (row) => html("tr", { class: row.severity }, cellsOf(row), bar(row)));
  const table = html("table", { "aria-label": title }, html("thead", {}, html("tr", {}, titles, html("td", { class: "scale" }))), body);
  return html("article", { class: "card" }, html("h2", {}, title), table, more);
}
