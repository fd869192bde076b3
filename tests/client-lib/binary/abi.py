#!/usr/bin/env python3
"""Holds the C headers and the shared libraries' exports to abi.txt, which lists them for 64-bit systems."""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
LIST = HERE / "abi.txt"
HEADER_FOLDERS = [ROOT / "client-lib/include", ROOT / "games/frontline/c-api/include"]
DEFINED_BY_MODULES = {"muster_module_describe"}

# From "KIND NAME" to what is promised of it.
Abi = dict[str, str]


def output_of(*command: str | Path, given: str = "") -> str:
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout


def without_names(parameters: str) -> str:
    return ", ".join(re.sub(r" \w+$", "", parameter.strip()) for parameter in parameters.split(","))


def fields_of(body: str) -> Iterator[tuple[str, str]]:
    """Each field's name, as offsetof() takes it, and its type."""
    for members, union, plain in re.findall(r"union \{(.*?)\} (\w+);|([^;{ ][^;{]*);", body):
        if union:
            yield from ((f"{union}.{name}", kind) for name, kind in fields_of(members))
        elif pointer := re.fullmatch(r"(.+) \(\*(\w+)\)\((.*)\)", plain):
            yield pointer[2], f"{pointer[1]} (*)({without_names(pointer[3])})"
        elif field := re.fullmatch(r"([\w *]+) (\w+)(\[\d+\])?", plain):
            yield field[2], field[1] + (field[3] or "")
        else:
            sys.exit(f"Cannot read the field '{plain}'.")


def printing_statements(source: str) -> Iterator[str]:
    for result, name, parameters in re.findall(r"(?<=[;{})]) ([\w *]+) (muster_\w+)\(([^)]*)\)(?=;)", source):
        yield f'puts("function {name}: {result} ({without_names(parameters)})");'
    for name, body in re.findall(r"typedef struct (muster_\w+) \{(.*?)\} \1;", source):
        yield f'printf("struct {name}: %zu\\n", sizeof({name}));'
        for field, kind in fields_of(body):
            yield f'printf("field {name}.{field}: {kind} at %zu\\n", offsetof({name}, {field}));'
    for name in re.findall(r"\b(MUSTER_\w+)(?= =|,| \})", source):
        yield f'printf("value {name}: %d\\n", (int){name});'


def parse(listing: str) -> Abi:
    return {name: promise for name, _, promise in (line.partition(": ") for line in listing.splitlines())}


def read_headers(compiler: str) -> Abi:
    compile_c = [compiler, "-std=c99", *(f"-I{folder}" for folder in HEADER_FOLDERS), "-x", "c", "-"]
    headers = sorted(header.name for folder in HEADER_FOLDERS for header in folder.glob("*.h"))
    includes = "".join(f"#include <{header}>\n" for header in headers)
    source = " ".join(output_of(*compile_c, "-E", "-P", given=includes).split())
    program = f"{includes}#include <stdio.h>\nint main(void) {{ {' '.join(printing_statements(source))} }}\n"
    with tempfile.TemporaryDirectory() as scratch:
        output_of(*compile_c, "-o", f"{scratch}/list", given=program)
        return parse(output_of(f"{scratch}/list"))


def wrong_exports(abi: Abi, libraries: list[Path]) -> Iterator[str]:
    declared = {name.split()[1] for name in abi if name.startswith("function ")} - DEFINED_BY_MODULES
    symbols = output_of("nm", "--dynamic", "--defined-only", *libraries)
    # An absolute symbol is the name of a version.
    exported = set(re.findall(r"^[0-9a-f]+ [^A] ([^@\n]+)", symbols, re.MULTILINE))
    yield from (f"{name} is declared, and not exported" for name in sorted(declared - exported))
    yield from (f"{name} is exported, and not declared" for name in sorted(exported - declared))


def may_grow(struct: str, abi: Abi) -> bool:
    size_tagged = abi.get(f"field {struct}.size") == "size_t at 0" and struct != "muster_event"
    return size_tagged or f"{struct} at 16" in (abi[name] for name in abi if "muster_event.as." in name)


def breaches(old: Abi, new: Abi) -> Iterator[str]:
    """What would break a program that was built with the old headers."""
    for name, promise in old.items():
        kind, subject = name.split()
        grown = kind == "struct" and may_grow(subject, old) and int(new.get(name, 0)) > int(promise)
        if new.get(name) != promise and not grown:
            yield f"{name} was '{promise}', and is '{new.get(name, 'gone')}'"
    for name, promise in new.items():
        kind, subject = name.split()
        if name in old or kind != "field" or subject.startswith("muster_event.as."):
            continue
        # An old program need not have zeroed its padding.
        if int(promise.split()[-1]) < int(old.get(f"struct {subject.split('.')[0]}", 0)):
            yield f"{name} is new, and lies within the old struct"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="add what is new to the list")
    parser.add_argument("compiler")
    parser.add_argument("libraries", type=Path, nargs="+")
    arguments = parser.parse_args()

    old, new = parse(LIST.read_text()), read_headers(arguments.compiler)
    if faults := [*breaches(old, new), *wrong_exports(new, arguments.libraries)]:
        sys.exit("\n".join(faults))
    if arguments.update:
        LIST.write_text("".join(f"{name}: {promise}\n" for name, promise in new.items()))
    elif added := [name for name in new if new[name] != old.get(name)]:
        sys.exit("\n".join([*added, "These are new. Build the target update-abi to promise them."]))


if __name__ == "__main__":
    main()
