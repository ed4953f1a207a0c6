// Making elements. Text from a report only ever becomes a text node or an attribute's value.

const CONTROLS = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

// Spells out characters that would be invisible, or would reorder the text around them.
function visible(text) {
  return String(text).replace(
    CONTROLS, (c) => "\\u" + c.charCodeAt(0).toString(16).padStart(4, "0"));
}

// el("td.step.cause", {colspan: 2}, ...children). The attributes may be left out. Children may be
// nested in arrays, and those that are null, undefined or false are dropped.
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (typeof value === "function") element.addEventListener(name, value);
      else if (value != null) element.setAttribute(name, value);
    }
  }
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false)
      element.append(child instanceof Node ? child : visible(child));
  }
  return element;
}

// A scenario's link can be followed only if it leads to the web.
function webLink(address) {
  if (!/^https?:\/\//i.test(address)) return el("span", address);
  return el("a", {href: address, rel: "noopener noreferrer"}, address);
}

// Lets a path wrap after its slashes, rather than at its hyphens.
function pathText(path) {
  return path.split(/(?<=\/)/).map((part) => el("span.part", part));
}

function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
