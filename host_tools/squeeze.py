"""Takes out of a firmware module the names that only a reader needs, before it is compiled.

On a device every distinct name costs heap, and so does every imported one. Three kinds can go:

- Constants. MicroPython folds `_NAME = const(1)` away, but only inside one module. This folds
  public ones too, in every module that imports them.
- Parameters' names, where no call anywhere passes that name as a keyword.
- Private attributes' names, except those that a class in another module may share. Functions keep
  theirs, for the crash log.

Each edit stays on its own line, so a traceback from a device still points into the source.
"""

import ast
import functools
import re
from collections.abc import Iterator
from pathlib import Path

from host_tools.paths import FIRMWARE

Edit = tuple[ast.expr | ast.arg, str]
Constants = dict[str, object]

_ONLY_FOR_CPYTHON = ("on_cpython", "kernels_plain")


def squeeze(source: bytes) -> bytes:
    tree = ast.parse(source)
    lines = source.split(b"\n")
    edits = [*_fold_constants(tree, lines), *_shorten_parameters(tree), *_shorten_attributes(tree)]
    for node, new in sorted(edits, key=lambda edit: -edit[0].col_offset):
        old = (node.arg if isinstance(node, ast.arg) else ast.unparse(node)).encode()
        before, found, after = lines[node.lineno - 1][node.col_offset :].partition(old)
        if found and not before:  # it is not, where its whole statement has gone
            lines[node.lineno - 1] = lines[node.lineno - 1][: node.col_offset] + new.encode() + after
    return b"\n".join(lines)


def _fold_constants(tree: ast.Module, lines: list[bytes]) -> Iterator[Edit]:
    """Rewrite the statements that define or import constants, and give an edit for each use."""
    known = _constants_in(tree)

    def replace(statement: ast.stmt, text: str) -> None:
        span = slice(statement.lineno - 1, statement.end_lineno)
        lines[span] = [b" " * statement.col_offset + text.encode()] + [b""] * (len(lines[span]) - 1)

    for statement in ast.walk(tree):
        if isinstance(statement, ast.ImportFrom) and statement.module:
            theirs = _constants_of(statement.module)
            for alias in statement.names:
                inner = _constants_of(f"{statement.module}.{alias.name}")
                known |= {f"{alias.name}.{name}": value for name, value in inner.items()}
            known |= {alias.name: theirs[alias.name] for alias in statement.names if alias.name in theirs}
            unused = {"const"} if statement.module == "halfseek.portable" else set()
            kept = [alias for alias in statement.names if alias.name not in {*theirs, *unused}]
            if kept != statement.names:
                replace(statement, ast.unparse(ast.ImportFrom(statement.module, kept, 0)) if kept else "pass")
    for statement in tree.body:
        if _defined_constant(statement):
            replace(statement, "")
    for node in ast.walk(tree):
        is_use = isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load)
        if is_use and isinstance(node, ast.expr) and (name := ast.unparse(node)) in known:
            yield node, f"({known[name]!r})"


def _shorten_parameters(tree: ast.Module) -> Iterator[Edit]:
    members = [member for node in tree.body if isinstance(node, ast.ClassDef) for member in node.body]
    for function in tree.body + members:
        # The inline assembler wants its parameters called r0 to r3.
        if not isinstance(function, ast.FunctionDef) or "asm_thumb" in ast.unparse(function):
            continue
        names = dict.fromkeys(node.arg for node in ast.walk(function) if isinstance(node, ast.arg))
        short = {name: f"_{index}" for index, name in enumerate(names) if name not in _keywords()}
        inside = (node for part in (function.args, *function.body) for node in ast.walk(part))
        for node in inside:
            if isinstance(node, ast.arg) and node.arg in short:
                yield node, short[node.arg]
            elif isinstance(node, ast.Name) and node.id in short:
                yield node, short[node.id]


def _shorten_attributes(tree: ast.Module) -> Iterator[Edit]:
    nodes = list(ast.walk(tree))
    # Methods and class attributes are spelt in other ways too.
    kept = {getattr(node, "name", None) or getattr(node, "id", None) for node in nodes} | _shared_attributes()
    short: dict[str, str] = {}
    for node in nodes:
        if isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr) and node.attr not in kept:
            yield node, "self." + short.setdefault(node.attr, f"_{len(short)}")


def _defined_constant(statement: ast.stmt) -> tuple[str, ast.expr] | None:
    match statement:
        case ast.Assign(targets=[ast.Name(name)], value=ast.Call(func=ast.Name("const"), args=[value])):
            return name, value
    return None


def _constants_in(tree: ast.Module) -> Constants:
    constants: Constants = {}
    for name, value in filter(None, map(_defined_constant, tree.body)):
        constants[name] = eval(ast.unparse(value), {"__builtins__": {}}, constants)
    return constants


@functools.cache
def _constants_of(module: str) -> Constants:
    path = FIRMWARE.joinpath(*module.split(".")).with_suffix(".py")
    return _constants_in(ast.parse(path.read_bytes())) if path.is_file() else {}


@functools.cache
def _device_modules() -> list[list[ast.AST]]:
    """The nodes of every module that may meet squeezed code on a device."""
    tools = Path(__file__).parent
    paths = (*FIRMWARE.rglob("*.py"), *tools.glob("*/aboard/*.py"), tools / "sim" / "standins" / "glance.py")
    return [
        list(ast.walk(ast.parse(path.read_bytes()))) for path in paths if path.stem not in _ONLY_FOR_CPYTHON
    ]


@functools.cache
def _keywords() -> set[str | None]:
    return {
        "self",
        *(node.arg for nodes in _device_modules() for node in nodes if isinstance(node, ast.keyword)),
    }


@functools.cache
def _shared_attributes() -> set[str]:
    """Those of the classes that have subclasses, and any that is ever reached but through `self`."""
    everything = [node for nodes in _device_modules() for node in nodes]
    classes = [node for node in everything if isinstance(node, ast.ClassDef)]
    bases = {ast.unparse(base) for each in classes for base in each.bases}
    inherited = {node for each in classes if each.name in bases for node in ast.walk(each)}
    attributes = (node for node in everything if isinstance(node, ast.Attribute))
    return {node.attr for node in attributes if node in inherited or ast.unparse(node.value) != "self"}
