// A command as one line, quoted as in a shell, and as the words that the program gets.

const QUOTED = /\\([^])|'([^']*)'|"((?:\\[^]|[^"\\])*)"/g;
const WORD = new RegExp(`(?:${QUOTED.source}|[^\\s'"])+|['"]`, "g");

/** @param {string} word */
export function quoted(word) {
  return /^[\w.-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** @param {string} word */
function unquoted(word) {
  if (word === "'" || word === '"') throw new Error(`The command has a ${word} that is never closed.`);
  return word.replace(QUOTED, (_, escaped, single, double) =>
    escaped ?? single ?? double.replace(/\\(["\\])/g, "$1"));
}

/**
 * The program's name may come first, so that a command from the manual or a report can be pasted.
 * @param {string} line
 */
export function splitWords(line) {
  const words = (line.replaceAll("\\\n", "").match(WORD) ?? []).map(unquoted);
  return /(^|\/)gpgpu-bench$/.test(words[0] ?? "") ? words.slice(1) : words;
}
