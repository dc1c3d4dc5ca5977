// The list of findings. Only a window of it has rows, so that thousands of findings cost no more than a hundred.

const BATCH = 50;
const MOST_ROWS = 4 * BATCH;

class FindingList {
  /** `choose` is called with the finding whose row is pressed. */
  constructor(choose) {
    Object.assign(this, { choose, element: byId("list"), findings: [], rows: new Map(), selected: null });
    for (const [id, slide] of Object.entries({ earlier: () => this.slideUp(), later: () => this.slideDown() })) {
      byId(id).addEventListener("click", slide);
      new IntersectionObserver((entries) => entries.at(-1).isIntersecting && !byId(id).hidden && slide()).observe(byId(id));
    }
  }

  show(findings, selected) {
    this.markRow(false);
    const isNew = findings !== this.findings;
    Object.assign(this, { findings, selected });
    if (isNew || (selected && !this.rows.has(selected))) {
      const start = Math.max(findings.indexOf(selected) - BATCH, 0);
      this.draw(start, start + 2 * BATCH);
      byId("scroller").scrollTop = 0;
    }
    this.markRow(true);
    // On a narrow screen the page scrolls too, and must stay with whatever was pressed.
    const pageTop = scrollY;
    this.rows.get(selected)?.scrollIntoView({ block: "nearest" });
    scrollTo(scrollX, pageTop);
  }

  markRow(isSelected) {
    const row = this.rows.get(this.selected);
    if (row) row.ariaSelected = isSelected;
    if (row && isSelected) this.element.setAttribute("aria-activedescendant", row.id);
    else this.element.removeAttribute("aria-activedescendant");
  }

  slideUp() {
    const start = Math.max(this.start - BATCH, 0);
    this.slide(start, Math.min(this.end, start + MOST_ROWS), this.findings[this.start]);
  }

  slideDown() {
    const end = this.end + BATCH;
    this.slide(Math.max(this.start, end - MOST_ROWS), end, this.findings[this.end - 1]);
  }

  slide(start, end, anchor) {
    keepingInPlace(byId("scroller"), () => this.rows.get(anchor), () => this.draw(start, end));
    this.markRow(true);
  }

  draw(start, end) {
    const shown = this.findings.slice(start, end);
    Object.assign(this, { start, end: start + shown.length });
    this.rows = new Map(shown.map((finding, index) => [finding, this.rowOf(finding, start + index)]));
    const groups = [...Map.groupBy(shown, (finding) => finding.resource)];
    this.element.replaceChildren(
      ...groups.map(([resource, own]) => groupOf(report.resources[resource], own.map((finding) => this.rows.get(finding)))),
    );
    byId("earlier").hidden = start === 0;
    byId("later").hidden = this.end === this.findings.length;
  }

  rowOf(finding, index) {
    const place = finding.places > 1 ? counted(finding.places, "place") : activityName(finding);
    const where = [finding.rule, place].filter(Boolean).join(" · ");
    const option = { role: "option", "aria-selected": false, "aria-posinset": index + 1, "aria-setsize": this.findings.length };
    return html(
      "div",
      { id: `finding-${index}`, class: `row ${finding.severity}`, ...option, click: () => this.choose(finding) },
      icon(finding.severity),
      html("span", { class: "unseen" }, finding.severity),
      html("span", { class: "message" }, finding.message),
      html("p", {}, html("span", { class: "muted" }, where), failsTag(finding)),
    );
  }
}

function groupOf(resource, rows) {
  const heading = html(
    "div",
    { class: "resource", title: resource.path, "aria-hidden": true },
    html("strong", {}, resource.name),
    html("span", { class: "kind" }, kindOf(resource)),
  );
  return html("div", { role: "group", "aria-label": `${resource.kind} ${resource.name}` }, heading, rows);
}
