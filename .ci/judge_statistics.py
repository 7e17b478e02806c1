#!/usr/bin/python3
"""Fails if a tuned kernel has fewer waves or more spills than the table says, or no figures.

The table has a row for each op and backend, and a column for each driver. A cell is WAVES/SPILLS
of the worst shader of any type, with `-` for a figure that the driver does not give.
"""

import argparse
import csv
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

Column = dict[str, str]
NO_FIGURES = "-/-"


def worst(shaders: list[dict[str, int]], figure: str, pick: Callable[..., int]) -> str:
    if not shaders or any(figure not in shader for shader in shaders):
        return "-"
    return f"{pick(shader[figure] for shader in shaders):.0f}"


def read_results(path: Path) -> Column:
    shaders: dict[str, list[dict[str, int]]] = {}
    for case in json.loads(path.read_text())["cases"]:
        kernel = "{workload}/{op}/{backend}".format_map(case)
        shaders.setdefault(kernel, []).extend(s for s in case.get("steps", []) if "shader" in s)
    return {
        kernel: f"{worst(own, 'waves', min)}/{worst(own, 'spills', max)}"
        for kernel, own in shaders.items()
    }


def read_table(path: Path) -> dict[str, Column]:
    with path.open(newline="") as file:
        header, *rows = csv.reader(file)
    return {name: {row[0]: row[i] for row in rows if row[i]} for i, name in enumerate(header) if i}


def write_table(path: Path, table: dict[str, Column]) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["kernel", *table])
        for kernel in sorted(set().union(*table.values())):
            writer.writerow([kernel, *(column.get(kernel, "") for column in table.values())])


def is_worse(found: str, expected: str) -> bool:
    (waves, spills), (min_waves, max_spills) = found.split("/"), expected.split("/")
    loses_waves = min_waves != "-" and (waves == "-" or int(waves) < int(min_waves))
    if spills == "-":
        return loses_waves or max_spills != "-"
    return loses_waves or int(spills) > (0 if max_spills == "-" else int(max_spills))


def faults_of(found: Column, expected: Column) -> Iterator[str]:
    for kernel in sorted(found.keys() | expected.keys()):
        cell = found.get(kernel, NO_FIGURES)
        if kernel not in expected:
            yield f"{kernel} is not in the table"
        elif is_worse(cell, expected[kernel]):
            yield f"{kernel} has waves/spills of {cell}, and the table has {expected[kernel]}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("driver")
    parser.add_argument("results", type=Path, help="results.json of `check`")
    parser.add_argument("--table", type=Path, default=Path(__file__).with_name("waves.csv"))
    parser.add_argument("--write", action="store_true", help="replace the driver's column")
    options = parser.parse_args()
    found, table = read_results(options.results), read_table(options.table)
    if set(found.values()) <= {NO_FIGURES}:
        print(f"{options.driver}: the results have no shader statistics")
        return 1
    if options.write:
        write_table(options.table, table | {options.driver: found})
        return 0
    faults = list(faults_of(found, table.get(options.driver, {})))
    for fault in faults:
        print(f"{options.driver}: {fault}")
    if faults:
        print("If that is intended, `.ci/run waves` rewrites the table.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
