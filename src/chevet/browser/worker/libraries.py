"""Unpacks a library when it is first imported: most evenings need neither NumPy nor a workbook's reader."""

import importlib
import shutil
from collections.abc import Sequence
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType


class Unpacker(MetaPathFinder):
    """Goes last in `sys.meta_path`, so that it is asked only for what is missing."""

    def __init__(self, archives: str, target: str) -> None:
        self.archives, self.target = Path(archives), target

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        archive = self.archives / f"{fullname}.tar.xz"
        if not archive.exists():
            return None
        shutil.unpack_archive(archive, self.target, filter="data")
        archive.unlink()
        importlib.invalidate_caches()
        return PathFinder.find_spec(fullname)
