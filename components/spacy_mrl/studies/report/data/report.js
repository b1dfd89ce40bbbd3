"use strict";
// The error browsers. Whatever a result holds goes into the page as text, never as markup.
const PAGE = 20;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function direction(text) {
  const rightToLeft = text.match(/[\p{sc=Hebrew}\p{sc=Arabic}]/gu) ?? [];
  return 2 * rightToLeft.length > (text.match(/\p{L}/gu) ?? []).length ? "rtl" : "ltr";
}

function chips(side, other, markDifferences) {
  const others = new Set(other.map(String));
  const nodes = side.map((chip) => {
    const [text, ...labels] = chip;
    const small = labels.map((label) => element("small", "", element("bdi", "", label)));
    const node = element("span", "chip", element("bdi", "", text), ...small);
    node.classList.toggle("differs", markDifferences && !others.has(String(chip)));
    node.classList.toggle("feminine", labels[0] === "Fem");
    return node;
  });
  return element("div", "chips", ...(nodes.length ? nodes : ["–"]));
}

function entry(data, [, kind, number, start, end, first, second]) {
  const letters = [...data.texts[number]]; // offsets count code points
  const part = (from, to) => letters.slice(from, to).join("");
  const text = element("p", "text", part(0, start), element("mark", "", part(start, end)), part(end));
  const isError = data.sides[0] === "Gold";
  const sides = [chips(first, second, isError), chips(second, first, isError)];
  for (const node of [text, ...sides]) node.dir = direction(data.texts[number]);
  const label = (words) => element("span", "note", words);
  return element("li", "", label(kind), text, label(data.sides[0]), sides[0], label(data.sides[1]), sides[1]);
}

function setUp(browser) {
  const data = JSON.parse(browser.querySelector("script").textContent);
  const [system, kind, search] = browser.querySelectorAll("select, input");
  const [status, list, more] = ["[role=status]", "ol", "button"].map((s) => browser.querySelector(s));
  const distinct = (column) => [...new Set(data.rows.map((row) => row[column]))];
  system.append(...distinct(0).map((name) => new Option(name, name)));
  kind.append(new Option("Every kind", ""), ...distinct(1).sort().map((name) => new Option(name, name)));
  let found = [];

  function showMore() {
    const shown = list.children.length;
    list.append(...found.slice(shown, shown + PAGE).map((row) => entry(data, row)));
    status.textContent = `Showing ${list.children.length} of ${found.length}`;
    more.hidden = list.children.length === found.length;
  }

  function filter() {
    const wanted = search.value.toLowerCase();
    const has = (row) => `${data.texts[row[2]]} ${row[5]} ${row[6]}`.toLowerCase().includes(wanted);
    found = data.rows.filter((row) => row[0] === system.value && [row[1], ""].includes(kind.value) && has(row));
    list.replaceChildren();
    showMore();
  }

  browser.addEventListener("input", filter);
  more.addEventListener("click", showMore);
  filter();
}

document.querySelectorAll(".browser").forEach(setUp);
