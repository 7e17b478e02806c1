// Adds the controls. The page is complete without them.
"use strict";

const PAGE_ROWS = 50;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function addThemeSwitch() {
  const root = document.documentElement;
  const button = make("button", { id: "theme" });
  const show = (theme) => {
    root.dataset.theme = theme;
    button.textContent = theme === "dark" ? "Light" : "Dark";
  };
  const preference = matchMedia("(prefers-color-scheme: dark)");
  preference.onchange = () => show(preference.matches ? "dark" : "light");
  preference.onchange();
  button.onclick = () => show(root.dataset.theme === "dark" ? "light" : "dark");
  document.querySelector("header").append(button);
}

// Shows a mark's <title> at once, by pointer, touch or arrow keys.
function addTips() {
  const tip = make("div", { id: "tip", hidden: true, role: "status" });
  document.body.append(tip);
  let current = null;
  const show = (mark) => {
    current?.classList.remove("pointed");
    current = mark;
    tip.hidden = !mark;
    if (!mark) return;
    mark.classList.add("pointed");
    tip.textContent = mark.dataset.tip;
    const box = mark.getBoundingClientRect();
    const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
    const left = Math.max(8, Math.min(room, box.left + (box.width - tip.offsetWidth) / 2));
    tip.style.left = `${scrollX + left}px`;
    tip.style.top = `${scrollY + box.top - tip.offsetHeight - 8}px`;
  };
  for (const title of document.querySelectorAll(".plot title")) {
    title.parentNode.dataset.tip = title.textContent;
    title.remove();
  }
  // Not pointerover, which also fires when the keyboard scrolls the page under a resting pointer.
  for (const type of ["pointermove", "pointerdown"]) {
    document.addEventListener(type, (event) => show(event.target.closest("[data-tip]")));
  }
  for (const plot of document.querySelectorAll(".plot")) {
    plot.tabIndex = 0;
    plot.addEventListener("blur", () => show(null));
    plot.addEventListener("keydown", (event) => {
      if (event.key === "Escape") show(null);
      const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const marks = [...plot.querySelectorAll("[data-tip]")].filter(
        (mark) => !mark.closest(".off"));
      const at = marks.indexOf(current);
      show(marks.at(at < 0 ? Math.min(step, 0) : (at + step) % marks.length));
    });
  }
}

function addSeriesSwitches() {
  for (const legend of document.querySelectorAll("#throughput .legend")) {
    legend.onchange = () => {
      const off = [...legend.querySelectorAll("input:not(:checked)")];
      for (const series of legend.nextElementSibling.querySelectorAll(".series")) {
        series.classList.toggle("off", off.some((box) => series.matches(`.${box.dataset.series}`)));
      }
    };
  }
}

function openLinkedDetails() {
  const open = (hash) => {
    const target = document.getElementById(hash.slice(1));
    for (let at = target?.closest("details"); at; at = at.parentNode.closest("details")) {
      at.open = true;
    }
    target?.scrollIntoView();
  };
  // A link to the place already named fires no hashchange.
  document.addEventListener("click", (event) => open(event.target.closest("a")?.hash ?? ""));
  addEventListener("hashchange", () => open(location.hash));
  open(location.hash);
}

const ENTITIES = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'", "&#39;": "'",
                   "&nbsp;": "\u00a0", "&amp;": "&" };

function decode(markup) {
  return markup.includes("&") ? markup.replace(/&#?\w+;/g, (name) => ENTITIES[name]) : markup;
}

// A row stays markup until it is on the page, since a DOM of every case would be too slow.
class Row {
  // The four attributes of the <tr>, in either kind of quotes.
  static FACETS = /=(['"])(.*?)\1 \S+?=\1(.*?)\1 \S+?=\1(.*?)\1 \S+?=\1(.*?)\1/s;

  constructor(markup) {
    this.markup = markup;
    [this.backend, this.workload, this.variant, this.status] =
      Row.FACETS.exec(markup).slice(2).map(decode);
  }

  cell(column) {
    const markup = this.markup.split("<td", column + 2)[column + 1];
    return decode(`<td${markup}`.replace(/<svg.*<\/svg>|<pre.*<\/pre>|<[^>]*>/gs, " ")).trim();
  }

  matches(words) {
    if (words.length === 0) return true;
    this.text ??= `${this.cell(0)} ${this.cell(1)}`.toLowerCase();
    return words.every((word) => this.text.includes(word));
  }
}

class CaseTable {
  static FIRST_NUMERIC_COLUMN = 2;

  constructor(table) {
    this.table = table;
    const waiting = document.getElementById("more-cases").textContent.split("\n").slice(0, -1);
    this.rows = [...table.tBodies[0].rows].map((row) => row.outerHTML).concat(waiting)
      .map((markup) => new Row(markup));
    this.addFilters();
    this.addSorting();
    this.addPager();
    this.filter();
  }

  addFilters() {
    this.search = make("input", { type: "search", id: "search", ariaLabel: "Search the cases",
                                  placeholder: "Search ids and reasons" });
    this.facets = ["workload", "backend", "variant", "status"].map((name) => {
      const values = [...new Set(this.rows.map((row) => row[name]))];
      return make("select", { name, ariaLabel: name }, new Option(`any ${name}`, ""),
                  ...values.map((value) => new Option(value, value)));
    });
    const filter = () => this.filter();
    this.table.parentNode.before(make("div", { className: "controls", oninput: filter },
                                      this.search, ...this.facets));
    for (const link of document.querySelectorAll("a[data-workload]")) {
      link.onclick = () => {
        this.search.value = "";
        for (const facet of this.facets) facet.value = link.dataset[facet.name] ?? "";
        this.filter();
      };
    }
  }

  addSorting() {
    const headings = [...this.table.tHead.rows[0].cells];
    for (const heading of headings) {
      const sort = () => {
        const falling = heading.getAttribute("aria-sort") === "ascending";
        for (const other of headings) other.removeAttribute("aria-sort");
        heading.setAttribute("aria-sort", falling ? "descending" : "ascending");
        this.sort(heading.cellIndex, falling ? -1 : 1);
      };
      heading.replaceChildren(make("button", { onclick: sort }, heading.textContent));
    }
  }

  addPager() {
    const turn = (id, label, pages) =>
      make("button", { id, onclick: () => this.show(this.start + pages * PAGE_ROWS) }, label);
    this.previous = turn("previous", "Previous", -1);
    this.next = turn("next", "Next", 1);
    this.count = make("span", { id: "count", role: "status" });
    this.table.parentNode.after(make("div", { className: "controls" }, this.previous, this.next,
                                     this.count));
  }

  // Unknown values go last either way: they are not zero.
  sort(column, direction) {
    const numeric = column >= CaseTable.FIRST_NUMERIC_COLUMN;
    const compare = numeric ? (a, b) => a - b : new Intl.Collator("en", { numeric: true }).compare;
    for (const row of this.rows) {
      const text = row.cell(column);
      row.key = numeric && text ? Number(text) : text;
    }
    this.rows.sort((a, b) => (a.key === "") - (b.key === "") || direction * compare(a.key, b.key));
    this.filter();
  }

  filter() {
    const words = this.search.value.toLowerCase().split(" ").filter(Boolean);
    const chosen = this.facets.map(({ name, value }) => [name, value]).filter(([, value]) => value);
    this.matching = this.rows.filter((row) =>
      chosen.every(([name, value]) => row[name] === value) && row.matches(words));
    this.show(0);
  }

  show(start) {
    const total = this.matching.length;
    const end = Math.min(start + PAGE_ROWS, total);
    this.start = start;
    this.table.tBodies[0].innerHTML =
      this.matching.slice(start, end).map((row) => row.markup).join("");
    this.previous.disabled = start === 0;
    this.next.disabled = end === total;
    this.count.textContent = total ? `${start + 1} to ${end} of ${total}` : "No case matches";
  }
}

document.documentElement.classList.add("scripted");
addThemeSwitch();
addTips();
addSeriesSwitches();
document.querySelectorAll("#case-table").forEach((table) => new CaseTable(table));
openLinkedDetails();
