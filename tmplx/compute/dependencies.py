"""The files that a module's machine code can depend on."""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path

ROOT = Path(__file__).parents[2]  # the folder that holds the package

# Parsing the modules would slow every start. This may also match prose, which at worst adds a dependency.
_IMPORT = re.compile(r"from[ \t]*([\w.]+)[ \t]*import[ \t]*(\([\w\s,]*\)|[^\n;]*)|import[ \t]+([^\n;]*)")


@cache
def fingerprint(module: Path) -> bytes:
    """Changes when the content of any of the module's dependencies does."""
    return hashlib.sha256(b"".join(sorted(map(_digest, dependencies(module))))).digest()


def dependencies(module: Path) -> set[Path]:
    """The module, those of tmplx that it imports at any remove, and the JSON files beside them, which hold weights."""
    found, waiting = {module}, [module]
    while waiting:
        new = _direct(waiting.pop()) - found
        found |= new
        waiting += (file for file in new if file.suffix == ".py")
    return found


@cache
def _direct(module: Path) -> set[Path]:
    imported = {file for name in _imported_names(module) if (file := _file_of(*name))}
    return imported.union(_weight_files(module.parent))


def _imported_names(module: Path) -> Iterator[tuple[Path, str]]:
    """Each dotted name that may be a module of tmplx, with the folder that it starts from."""
    source = re.sub("#.*", "", module.read_text(encoding="utf-8")).replace("\\\n", " ")
    for origin, members, modules in _IMPORT.findall(source):
        for name in re.findall(r"\btmplx\b[\w.]*", modules):  # `import a.b` gives access to a as well
            yield from ((ROOT, package) for package in accumulate(name.split("."), "{}.{}".format))
        name = origin.lstrip(".")
        level = len(origin) - len(name)
        if level or name.partition(".")[0] == "tmplx":
            folder = module.parents[min(level, len(module.parents)) - 1] if level else ROOT
            yield folder, name
            if (file := _file_of(folder, name)) is None or file.stem == "__init__":  # its members may be modules
                yield from ((folder, f"{name}.{member}") for member in re.findall(r"\w+", members))


@cache
def _file_of(folder: Path, name: str) -> Path | None:
    path = folder.joinpath(*name.split("."))
    return next(filter(Path.is_file, (path / "__init__.py", Path(f"{path}.py"))), None)


@cache
def _weight_files(folder: Path) -> list[Path]:
    return list(folder.glob("*.json"))


@cache
def _digest(file: Path) -> bytes:
    return hashlib.sha256(file.name.encode() + file.read_bytes()).digest()
