"""embed.py OUTPUT PREFIX FOLDER FILE...: writes C that gives the files to embedded.h.

Each is known by PREFIX and its path below FOLDER.
"""
import os
import pathlib
import sys


def table_row(name: str, content: bytes) -> str:
    escaped = "".join(f"\\{byte:03o}" for byte in content)
    return f'    {{"{name}", "{escaped}"}},\n'


def main(output: str, prefix: str, folder: str, *paths: str) -> None:
    rows = "".join(table_row(f"{prefix}/{os.path.relpath(path, folder)}", pathlib.Path(path).read_bytes())
                   for path in paths)
    pathlib.Path(output).write_text(
        '#include "backends/embedded.h"\n'
        f"static const EmbeddedFile files[] = {{\n{rows}    {{0}}}};\n"
        "__attribute__((constructor)) static void add_files(void) { embedded_add(files); }\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
