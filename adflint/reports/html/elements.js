// The report's data, and the only ways in which the page makes elements. A string child always becomes a text node.

const report = JSON.parse(document.getElementById("content").textContent);
const SEVERITIES = ["error", "warning", "advice"];

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value != null) element.setAttribute(name, value);
  }
  for (const child of children.flat(2)) if (child) element.append(child);
  return element;
}

const byId = (id) => document.getElementById(id);
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const icon = (name) => svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#${name}` }));
const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 || noun === "advice" ? "" : "s"}`;
const activityName = (place) => report.resources[place.resource].activities?.[place.activity]?.[0];
const kindOf = ({ kind, factory }) => (report.factories.length > 1 ? `${kind} in ${factory}` : kind);
const failsTag = (finding) => finding.fails && html("span", { class: "fails" }, "Fails the build");

/** Appends the first items to `parent`, and returns a button that appends some more while there are any. */
function inBatches(parent, items, size, elementOf) {
  let shown = 0;
  const more = () => {
    parent.append(...items.slice(shown, (shown += size)).map(elementOf));
    button.textContent = `Show more (${number(items.length - shown)} left)`;
    button.hidden = shown >= items.length;
  };
  const button = html("button", { class: "plain more", click: more });
  more();
  return button;
}

/** Makes a change, and scrolls so that the element that `anchor` returns stays where it is on the screen. */
function keepingInPlace(scroller, anchor, change) {
  const top = () => anchor().getBoundingClientRect().top;
  const before = top();
  change();
  const shift = top() - before;
  scroller.scrollTop += shift;
}
