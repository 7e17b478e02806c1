// A kernel's text, with line numbers and the compiler's errors.

import { make } from "./dom.js";

export class KernelEditor {
  /**
   * @param {string} name
   * @param {string} text
   * @param {(text: string) => void} onEdit
   */
  constructor(name, text, onEdit) {
    this.name = name;
    this.numbers = make("div", { className: "numbers", ariaHidden: "true" });
    this.errors = make("ul", { className: "errors", ariaLabel: `Errors in ${name}` });
    this.area = make("textarea", { value: text, wrap: "off", ariaLabel: name, spellcheck: false,
                                   autocapitalize: "off", autocomplete: "off" });
    this.area.oninput = () => {
      this.numberLines([]);
      onEdit(this.area.value);
    };
    this.element = make("div", { className: "editor" },
                        make("div", { className: "code" }, this.numbers, this.area), this.errors);
    this.numberLines([]);
  }

  get lines() {
    return this.area.value.split("\n");
  }

  /** @param {number[]} wrong the lines to mark */
  numberLines(wrong) {
    this.area.rows = this.lines.length + 1;
    this.numbers.replaceChildren();
    for (let line = 1; line < this.area.rows; line++) {
      this.numbers.append(make(wrong.includes(line) ? "mark" : "span", {}, `${line}`));
    }
  }

  /** @param {number} line from 1 */
  selectLine(line) {
    const start = this.lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.area.focus();
    this.area.setSelectionRange(start, start + (this.lines[line - 1]?.length ?? 0));
    this.numbers.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  /**
   * Lists the messages that give a place in this file, as compilers do: NAME:LINE: TEXT.
   * @param {string} output
   */
  showErrors(output) {
    const name = this.name.replace(/\W/g, "\\$&");
    const found = [...output.matchAll(new RegExp(`(?:^|[:;] +|^ +)${name}:(\\d+): *(.*)`, "gm"))];
    const unique = new Map(found.map(([, line, text]) => [`Line ${line}: ${text}`, Number(line)]));
    this.errors.replaceChildren(...[...unique].map(([text, line]) =>
      make("li", {}, make("button", { onclick: () => this.selectLine(line) }, text))));
    this.numberLines([...unique.values()]);
    if (unique.size) this.errors.scrollIntoView({ block: "nearest" });
  }
}
