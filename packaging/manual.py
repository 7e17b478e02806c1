"""Prints the man page, made from the --help texts of the program that is its argument."""

import re
import subprocess
import sys

COMMAND = re.compile(r"  (\w[\w-]*) +(.+)")
OPTION = re.compile(r"  (-\S+(?: --\S+)?) +(.+)")

ENDING = r""".SH EXIT STATUS
.TP
0
All is well.
.TP
1
A case failed, or a regression was found.
.TP
2
Bad usage or input, or a file could not be written.
.TP
3
Nothing was judged, or a backend that was named has no device."""


def escape(text: str) -> str:
    return r"\&" + text.replace("\\", r"\e").replace("-", r"\-").replace("…", "...")


def ask(program: str, *arguments: str) -> str:
    return subprocess.check_output([program, *arguments], encoding="utf-8").strip()


def entry(term: str, meaning: str) -> list[str]:
    return [".TP", rf"\fB{escape(term)}\fR", escape(meaning)]


def render_paragraph(paragraph: str) -> list[str]:
    """Options become a list, other indented lines stay as they are, and the rest is prose."""
    lines = paragraph.strip("\n").splitlines()
    if any(OPTION.fullmatch(line) for line in lines):
        roff = []
        for line in lines:
            if option := OPTION.fullmatch(line):
                roff += entry(*option.groups())
            elif line.startswith(" "):
                roff.append(escape(line.strip()))
        return roff
    if any(line.startswith(" ") for line in lines):
        return [".PP", ".nf", *map(escape, lines), ".fi"]
    return [".PP", *map(escape, lines)] if lines else []


def render_manual(program: str) -> list[str]:
    usage, purpose, table, *_ = ask(program, "--help").split("\n\n")
    commands = COMMAND.findall(table)
    roff = [f'.TH GPGPU-BENCH 1 "" "{ask(program, "--version")}"']
    roff += [".SH NAME", rf"gpgpu\-bench \- {purpose[0].lower()}{purpose[1:].rstrip('.')}"]
    roff += [".SH SYNOPSIS", escape(usage.removeprefix("Usage: ")), ".br"]
    roff += [escape("gpgpu-bench --help | --version"), ".SH COMMANDS"]
    for name, summary in commands:
        roff += entry(name, summary)
    for name, _ in commands:
        roff.append(f".SH {name.upper()}")
        for paragraph in ask(program, name, "--help").split("\n\n"):
            roff += render_paragraph(paragraph)
    return [*roff, ENDING]


if __name__ == "__main__":
    sys.stdout.buffer.write("\n".join([*render_manual(sys.argv[1]), ""]).encode())
