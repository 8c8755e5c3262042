"""The files that a module's machine code can depend on."""

import dis
import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.machinery import SourceFileLoader
from itertools import accumulate
from modulefinder import ModuleFinder
from pathlib import Path
from types import CodeType

ROOT = Path(__file__).parents[2]  # the folder that holds the package


@cache
def fingerprint(module: Path) -> bytes:
    """Changes when the content of any of the module's dependencies does."""
    return hashlib.sha256(b"".join(map(_digest, sorted(dependencies(module))))).digest()


def dependencies(module: Path) -> set[Path]:
    """The module, those of tmplx that it imports at any remove, and the JSON files beside them, which hold weights."""
    found, waiting = {module}, [module]
    while waiting:
        new = _imported(waiting.pop()) - found
        found |= new
        waiting += new
    return found.union(*map(_weight_files, {file.parent for file in found}))


@cache
def _imported(module: Path) -> set[Path]:
    # The cached bytecode shows every form of import, and is far quicker to read than the source is to parse.
    code = SourceFileLoader(module.stem, str(module)).get_code(module.stem)
    assert code is not None
    return {file for folder, name in _imports(code, module) if (file := _file_of(folder, name))}


def _imports(code: CodeType, module: Path) -> Iterator[tuple[Path, str]]:
    """Each dotted name that may be a module, with the folder that it starts from."""
    if dis.opmap["IMPORT_NAME"] in code.co_code[::2]:
        for kind, details in ModuleFinder().scan_opcodes(code):
            if kind == "store":
                continue
            *level, members, name = details
            if level or name.partition(".")[0] == "tmplx":
                # `import a.b` gives access to a and to b. In `from a import b`, b may be a module too.
                packages = accumulate(name.split("."), "{}.{}".format)
                names = [name, *(f"{name}.{member}" for member in members)] if members else packages
                yield from ((module.parents[level[0] - 1] if level else ROOT, dotted) for dotted in names)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _imports(constant, module)


@cache
def _file_of(folder: Path, name: str) -> Path | None:
    path = folder.joinpath(*name.split("."))
    return next(filter(Path.is_file, (path / "__init__.py", path.with_suffix(".py"))), None)


@cache
def _weight_files(folder: Path) -> list[Path]:
    return list(folder.glob("*.json"))


@cache
def _digest(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()
