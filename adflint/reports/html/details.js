// What the right-hand pane says about one finding.

const RESOURCES_AT_ONCE = 50;
const PLACES_AT_ONCE = 20;

const severityTag = (severity) => html("span", { class: `tag ${severity}` }, icon(severity), severity);

/** Rules describe themselves in Markdown, of which only code spans matter here. */
const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));

/** In a proportional font, nobody could count the quotes of `replace(x, '''', '''''')`. */
const withClearQuotes = (text) => text.split(/('{2,})/).map((part, index) => (index % 2 ? html("code", {}, part) : part));

/** The steps of a value's path. The finding ends it, unless a step is already in the finding's activity. */
function pathOf(finding) {
  const isThere = (step) => step.resource === finding.resource && step.activity === finding.activity;
  if (!finding.flow.length || finding.flow.some(isThere)) return finding.flow;
  return [...finding.flow, { ...finding, message: "It is used here." }];
}

function snippetOf({ snippet: [before, marked, after], line }) {
  if (!(before + marked + after)) return null;
  const code = html("code", {}, before, html("mark", {}, marked), after);
  return html("pre", {}, html("span", { class: "line-number" }, `${line}`), code);
}

function whereabouts(place) {
  const { kind, name } = report.resources[place.resource];
  return [`${kind} ${name}`, activityName(place)].filter(Boolean).join(" › ");
}

const fileOf = (place) => `${report.resources[place.resource].path}:${place.line}:${place.column}`;

/** A step of a path, or a related place. `show` brings its activity into the diagram. */
function noteOf(place, show, role) {
  const attributes = { class: "where", title: fileOf(place) };
  const where = report.resources[place.resource].diagram
    ? html("button", { ...attributes, click: () => show(place, note) }, whereabouts(place))
    : html("span", attributes, whereabouts(place));
  const heading = html("p", {}, role && html("span", { class: "role" }, role), html("span", {}, place.message), where);
  const note = html("li", {}, heading, snippetOf(place));
  return note;
}

/** The related places that come without a source line, by resource. They are made when someone asks for them. */
function furtherPlaces(further) {
  const byResource = [...Map.groupBy(further, ([resource]) => resource)];
  const lineOf = ([, line, message]) => html("li", {}, html("span", { class: "line-number" }, `${line}`), message);
  const entryOf = ([resource, own]) => {
    const { kind, name, path } = report.resources[resource];
    const lines = html("ul");
    const heading = html("p", {}, html("strong", {}, `${kind} ${name}`), html("span", { class: "file" }, path));
    return html("li", {}, heading, lines, inBatches(lines, own, PLACES_AT_ONCE, lineOf));
  };
  const entries = html("ul", { class: "further" });
  const toggle = ({ target }) => entries.isConnected || target.append(entries, inBatches(entries, byResource, RESOURCES_AT_ONCE, entryOf));
  const title = `${counted(further.length, "more place")} in ${counted(byResource.length, "resource")}`;
  return html("details", { toggle }, html("summary", {}, title));
}

function detailsOf(finding, show) {
  const { summary, reason } = report.rules[finding.rule];
  const path = pathOf(finding);
  const roleOf = (index) => (index === 0 ? "Origin" : index === path.length - 1 ? "Sink" : null);
  const paragraphs = [summary, ...reason.split("\n\n")].filter(Boolean);
  return html(
    "article",
    { class: `card finding ${finding.severity}`, tabindex: 0, "aria-label": "The selected finding" },
    html(
      "p",
      { class: "meta" },
      severityTag(finding.severity),
      html("code", {}, finding.rule),
      failsTag(finding),
      html("span", { class: "file" }, fileOf(finding)),
    ),
    html("h2", {}, finding.message),
    html("p", { class: "muted" }, whereabouts(finding), finding.places > 1 && `, and ${counted(finding.places - 1, "other place")}`),
    snippetOf(finding),
    finding.help && html("p", { class: "help" }, html("strong", {}, "Help"), html("span", {}, withClearQuotes(finding.help))),
    finding.fix && html("p", { class: "help" }, html("strong", {}, "Fix"), `${finding.fix.command}: ${finding.fix.title}`),
    path.length && [
      html("h3", {}, "Path of the value"),
      html("ol", { class: "path" }, path.map((step, index) => noteOf(step, show, roleOf(index)))),
    ],
    finding.related.length && [
      html("h3", {}, "Related"),
      html("ul", { class: "related" }, finding.related.map((note) => noteOf(note, show))),
    ],
    finding.further.length && furtherPlaces(finding.further),
    html("h3", {}, "About this rule"),
    paragraphs.map((text) => html("p", { class: "about" }, withCode(text))),
  );
}

const emptyState = (glyph, title, ...rest) => html("div", { class: "empty" }, icon(glyph), html("h2", {}, title), rest);
