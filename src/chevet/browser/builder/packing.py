"""Makes the page's archives. It runs under Pyodide, whose Python alone can write the bytecode."""

import ast
import io
import json
import marshal
import re
import sys
import tarfile
import tomllib
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

Member = tuple[str, bytes]

_UNUSED_STANDARD = re.compile(
    r"(_pyrepl|doctest|ftplib|imaplib|mailbox|multiprocessing|optparse|pdb|pickletools|poplib|pydoc"
    r"|smtplib|unittest|wsgiref|xmlrpc)[./]"
)
_UNUSED_IN_NUMPY = "f2py|fft|polynomial|random|testing"
_UNUSED_IN_LIBRARIES = re.compile(
    rf"numpy/({_UNUSED_IN_NUMPY})/|"
    r".*(/(tests|include)/|\.(pyi|pxd|pyd|a|c)$)|[^/]+\.dist-info/(?!licenses/)"
)
_UNUSED_IN_CHEVET = re.compile(r"chevet/(cli|server|browser/(builder|shell))/|.*/__pycache__/")
_FOR_PHONES = ("segno",)
# Bytecode that is trusted as it is: nothing looks for its source's date.
_UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def standard_library() -> bytes:
    with ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as source:
        return _zip(_compiled(_members(source, _UNUSED_STANDARD), optimize=2))


def library(wheel: str) -> bytes:
    """It stays compressed until its first import."""
    buffer = io.BytesIO()
    with ZipFile(wheel) as source, tarfile.open(fileobj=buffer, mode="w:xz") as archive:
        for name, data in _compiled(_members(source, _UNUSED_IN_LIBRARIES), optimize=2):
            header = tarfile.TarInfo(name)
            header.size = len(data)
            archive.addfile(header, io.BytesIO(data))
    return buffer.getvalue()


def package(folder: str, libraries: Iterable[str]) -> bytes:
    root, known = Path(folder), {"chevet", *libraries, *_FOR_PHONES}
    members = []
    for path in sorted(root.glob("chevet/**/*")):
        name = path.relative_to(root).as_posix()
        if path.is_file() and not _UNUSED_IN_CHEVET.match(name):
            # The application only lists scripts and styles: their text is in the screens' bundle.
            members.append((name, b"" if path.suffix in (".js", ".css") else path.read_bytes()))
            if path.suffix == ".py":
                _check_imports(*members[-1], known)
    return _zip(_compiled(members, optimize=0))


def phrases(folder: str) -> str:
    """As JSON: the shell speaks before Python has started, and when it cannot."""
    return json.dumps(tomllib.loads(Path(folder, "chevet/wording/phrases/page.toml").read_text("utf-8")))


def _check_imports(name: str, source: bytes, known: set[str]) -> None:
    """An import within a function would otherwise fail only in front of a GM."""
    if used := re.search(rf"\b(np|numpy)\.({_UNUSED_IN_NUMPY})\b", source.decode()):
        raise ImportError(f"{name} uses {used[0]}, which the page does not hold: see browser/builder")
    for node in ast.walk(ast.parse(source)):
        modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom) and not node.level:
            modules = [str(node.module)]
        for top in (module.partition(".")[0] for module in modules):
            standard = top in sys.stdlib_module_names and not _UNUSED_STANDARD.match(f"{top}.")
            if not standard and top not in known:
                raise ImportError(f"{name} imports {top}, which the page does not hold: see browser/builder")


def _members(source: ZipFile, unused: re.Pattern[str]) -> Iterator[Member]:
    names = (name for name in source.namelist() if not name.endswith("/") and not unused.match(name))
    return ((name, source.read(name)) for name in names)


def _compiled(members: Iterable[Member], optimize: int) -> Iterator[Member]:
    for name, data in members:
        if name.endswith(".py"):
            code = compile(data, name, "exec", dont_inherit=True, optimize=optimize)
            yield f"{name}c", _UNCHECKED + marshal.dumps(code)
        else:
            yield name, data


def _zip(members: Iterable[Member]) -> bytes:
    """Not compressed: the whole of it will be, which is both smaller and quicker to read."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, data in members:
            archive.writestr(ZipInfo(name), data)
    return buffer.getvalue()
