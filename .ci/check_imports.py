"""Checks that imports point one way: between the layers, and among the parts of every folder.

Run it from the root of the repository. With `--order`, it lists each folder's parts, lowest first.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]

SOURCE = Path("src")
LAYERS = ["platform", "rules", "game", "view", "cli", "tests"]
# Definitions name each other: an item holds steps, and a step names an item.
MAY_CYCLE: set[Module] = {("rules", "defs")}
# These layers also run in a browser, where the standard library has no disk, thread or clock.
PORTABLE = ["rules", "game", "view"]
NOT_PORTABLE = [
    ("std", "fs"),
    ("std", "thread"),
    ("std", "time", "Instant"),
    ("std", "time", "SystemTime"),
]

COMMENT_OR_TEXT = re.compile(r'//[^\n]*|\'\\?"\'|r(#*)".*?"\1(?!#)|"(?:\\.|[^"\\])*"', re.DOTALL)
PATH = re.compile(r"(?<![\w:$])\w+::(?:\w+::)*(?:\w+|\{)")


def module_of(file: Path) -> Module:
    parts = file.relative_to(SOURCE).with_suffix("").parts
    return parts[:-1] if parts[-1] == "mod" else parts


def expand(code: str, at: int) -> tuple[list[Module], int]:
    """The paths in the tree at `at`, such as `a::{b, c::d}`, and where that tree ends."""
    stem = re.compile(r"\s*((?:\w+::)*)(\w+|\*|\{)?(?: as \w+)?\s*").match(code, at)
    assert stem is not None
    prefix, last, at = tuple(stem[1].split("::")[:-1]), stem[2], stem.end()
    if last != "{":
        return [(*prefix, last)] if last else [], at
    paths: list[Module] = []
    while code[at] != "}":
        inner, at = expand(code, at + (code[at] == ","))
        paths += [prefix + path for path in inner]
    return paths, at + 1 + len(code[at + 1 :]) - len(code[at + 1 :].lstrip())


def paths_in(file: Path) -> Iterator[Module]:
    """Every path in a file. Those into this crate begin with `crate`."""
    code, here = COMMENT_OR_TEXT.sub("", file.read_text(encoding="utf-8")), module_of(file)
    for start in PATH.finditer(code):
        for path in expand(code, start.start())[0]:
            up = next((n for n, part in enumerate(path) if part != "super"), len(path))
            yield ("crate", *here[: len(here) - up], *path[up:]) if up else path


def check() -> tuple[list[str], dict[Module, list[str]]]:
    """What is wrong, and the order of the parts of each folder that has one."""
    files = [file for layer in LAYERS for file in sorted((SOURCE / layer).rglob("*.rs"))]
    modules = {module_of(file) for file in files}
    faults: list[str] = []
    imports: dict[Module, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for file in files:
        here = module_of(file)
        imports[here[:-1]][here[-1]] |= set()
        for path in paths_in(file):
            if here[0] in PORTABLE and any(path[: len(it)] == it for it in NOT_PORTABLE):
                faults.append(f"{file} uses {'::'.join(path)}; go through `platform` or `web_time`")
            there = path[1:] if path[0] == "crate" else ()
            pairs = enumerate(zip(here, there, strict=False))
            depth = next((n for n, (mine, theirs) in pairs if mine != theirs), None)
            if depth is None or there[: depth + 1] not in modules:
                continue
            if depth == 0 and LAYERS.index(there[0]) > LAYERS.index(here[0]):
                faults.append(f"{file} imports {'::'.join(there)}, from a layer above its own")
            imports[here[:depth]][here[depth]].add(there[depth])

    orders: dict[Module, list[str]] = {}
    for folder, graph in sorted(imports.items()):
        try:
            orders[folder] = list(TopologicalSorter(graph).static_order())
        except CycleError as error:
            if folder not in MAY_CYCLE:
                cycle = " -> ".join(reversed(error.args[1]))
                faults.append(f"{SOURCE.joinpath(*folder)} has an import cycle: {cycle}")
    return faults, orders


def main() -> int:
    faults, orders = check()
    for folder, order in orders.items() if "--order" in sys.argv else []:
        print(f"{SOURCE.joinpath(*folder)}: {' '.join(order)}")
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
