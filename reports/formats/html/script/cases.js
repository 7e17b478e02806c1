// Searches, filters, sorts and pages the table of cases, as the view says.
/* exported CaseTable */

const PAGE_ROWS = 50;
const FIRST_NUMERIC_COLUMN = 2;
const FACETS = ["workload", "backend", "variant", "status"];

/** @type {Record<string, string>} */
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'", "&#39;": "'",
                   "&nbsp;": "\u00a0", "&amp;": "&" };

/** @param {string} markup */
function decode(markup) {
  return markup.includes("&") ? markup.replace(/&#?\w+;/g, (name) => ENTITIES[name]) : markup;
}

/**
 * The size that a word such as 2^22, 4m, 1920x1080 or 4,096 stands for, or NaN.
 * @param {string} word in lower case
 */
function sizeOf(word) {
  const [, first, mark, second] = /^(\d+)([x^kmg]?)(\d*)$/.exec(word.replaceAll(",", "")) ?? [];
  if (mark === "^") return Number(first) ** Number(second);
  if (mark === "x") return Number(first) * Number(second);
  return second ? NaN : Number(first) * 1024 ** (mark ? "kmg".indexOf(mark) + 1 : 0);
}

// A row stays markup until it is on the page, since a DOM of every case would be too slow.
class Row {
  /** @param {string} markup whose first five attributes are those below, in either quotes */
  constructor(markup) {
    const found = /=(['"])(.*?)\1 \S+?=\1(.*?)\1 \S+?=\1(.*?)\1 \S+?=\1(.*?)\1.*? id=\1(.*?)\1/s;
    const [backend, workload, variant, status, id] = found.exec(markup)?.slice(2).map(decode) ?? [];
    this.markup = markup;
    this.id = id;
    /** @type {Record<string, string>} */
    this.facets = { backend, workload, variant, status };
    /** @type {string | undefined} what a search looks in */
    this.text = undefined;
  }

  /** @param {number} column */
  cell(column) {
    const markup = this.markup.split("<td", column + 2)[column + 1];
    return decode(`<td${markup}`.replace(/<svg.*<\/svg>|<pre.*<\/pre>|<[^>]*>/gs, " ")).trim();
  }
}

class CaseTable {
  /** @param {HTMLTableElement} table */
  constructor(table) {
    const waiting = document.getElementById("more-cases")?.textContent ?? "";
    this.table = table;
    this.headings = all("th", HTMLElement, table);
    this.columns = this.headings.map((heading) => heading.dataset.column);
    this.rows = [...table.tBodies[0].rows].map((row) => row.outerHTML)
      .concat(waiting.split("\n").slice(0, -1)).map((markup) => new Row(markup));
    /** @type {Row[]} */
    this.shown = [];
    /** @type {{order: string, rows: Row[]}} */
    this.sorted = { order: "", rows: this.rows };
    this.page = 1;
    this.search = make("input", { type: "search", name: "search", ariaLabel: "Search the cases",
                                  placeholder: "Search: id, size, algorithm or reason" });
    this.facets = FACETS.map((name) => {
      const values = [...new Set(this.rows.map((row) => row.facets[name]))];
      return make("select", { name, ariaLabel: name }, new Option(`any ${name}`, ""),
                  ...values.map((value) => new Option(value, value)));
    });
    this.previous = make("button", { id: "previous", onclick: () => this.turn(-1) }, "Previous");
    this.next = make("button", { id: "next", onclick: () => this.turn(1) }, "Next");
    this.count = make("span", { id: "count", role: "status" });
    this.addControls();
    onViewChange(() => this.show());
  }

  addControls() {
    const frame = this.table.parentElement;
    const oninput = () => view.choices.delete("page");
    frame?.before(make("div", { className: "controls", oninput }, this.search, ...this.facets));
    frame?.after(make("div", { className: "controls" }, this.previous, this.next, this.count));
    this.table.classList.add("stacks");
    for (const heading of this.headings) {
      const column = heading.dataset.column ?? "";
      const onclick = () =>
        go("cases", { sort: view.choices.get("sort") === column ? `-${column}` : column, page: "" });
      heading.replaceChildren(make("button", { onclick }, heading.textContent ?? ""));
    }
    for (const link of all("a[data-workload]", HTMLAnchorElement)) {
      const choices = [...FACETS, "search", "page"].map((name) => [name, link.dataset[name] ?? ""]);
      link.href = `#cases?${new URLSearchParams(choices)}`;
    }
  }

  /** @param {number} pages */
  turn(pages) {
    for (const fold of all("details", HTMLDetailsElement, this.table)) fold.open = false;
    go("cases", { page: this.page + pages > 1 ? String(this.page + pages) : "" });
    this.search.scrollIntoView();
  }

  /**
   * Unknown values go last either way: they are not zero.
   * @param {number} column
   * @param {number} direction
   */
  sortedBy(column, direction) {
    const collator = new Intl.Collator("en", { numeric: true });
    /** @type {(a: string, b: string) => number} */
    const compare = column < FIRST_NUMERIC_COLUMN ? collator.compare : (a, b) => +a - +b;
    return this.rows.map((row) => ({ row, key: row.cell(column) }))
      .sort((a, b) => +!a.key - +!b.key || direction * compare(a.key, b.key))
      .map(({ row }) => row);
  }

  inOrder() {
    const order = view.choices.get("sort") ?? "";
    const falling = order.startsWith("-");
    const column = this.columns.indexOf(order.slice(+falling));
    this.headings.forEach((heading, index) => {
      heading.ariaSort = index !== column ? null : falling ? "descending" : "ascending";
    });
    if (order !== this.sorted.order) {
      this.sorted = { order, rows: column < 0 ? this.rows : this.sortedBy(column, falling ? -1 : 1) };
    }
    return this.sorted.rows;
  }

  /** @param {Row[]} rows */
  matching(rows) {
    const chosen = this.facets.filter(({ value }) => value).map(({ name, value }) => [name, value]);
    const words = this.search.value.toLowerCase().split(" ").filter(Boolean)
      .map((word) => ({ word, size: sizeOf(word) }));
    const sizeColumn = this.columns.indexOf("n");
    return rows.filter((row) => chosen.every(([name, value]) => row.facets[name] === value) &&
      words.every(({ word, size }) => {
        row.text ??= `${row.cell(0)} ${row.cell(1)}`.toLowerCase();
        return row.text.includes(word) || (size > 0 && Number(row.cell(sizeColumn)) === size);
      }));
  }

  show() {
    const rows = this.matching(this.inOrder());
    const pages = Math.ceil(rows.length / PAGE_ROWS);
    this.page = Math.max(1, Math.min(parseInt(view.choices.get("page") ?? "") || 1, pages));
    const start = (this.page - 1) * PAGE_ROWS;
    const own = rows.slice(start, start + PAGE_ROWS);
    // A case that is linked to or open stays in sight, wherever the order has put it.
    const open = view.choices.getAll("open");
    const above = [...new Set([...this.rows.filter((row) => row.id === view.anchor),
                               ...rows.filter((row) => open.includes(row.id))])]
      .filter((row) => !own.includes(row));
    this.fill([...above, ...own]);
    this.previous.disabled = this.page === 1;
    this.next.disabled = this.page >= pages;
    this.count.textContent =
      (own.length ? `${start + 1} to ${start + own.length} of ${rows.length}` : "No case matches") +
      (above.length ? `, and ${above.length} open above` : "");
  }

  /** @param {Row[]} rows */
  fill(rows) {
    const body = this.table.tBodies[0];
    // Rows that stay keep the focus.
    if (!rows.length || rows.length !== this.shown.length ||
        rows.some((row, index) => row !== this.shown[index])) {
      body.innerHTML = rows.map((row) => row.markup).join("");
      addCopyButtons(body);
      addShaderLinks(body);
    }
    this.shown = rows;
    // A phone shows only the chief cells of a closed row, each with its column's name.
    for (const cell of all("td:not(:first-child)", HTMLTableCellElement, body)) {
      const heading = this.headings[cell.cellIndex];
      cell.dataset.label = heading.textContent ?? "";
      cell.classList.toggle("chief",
        heading.matches("[aria-sort], [data-column=status], [data-column=dispatch_ms]"));
    }
  }
}
