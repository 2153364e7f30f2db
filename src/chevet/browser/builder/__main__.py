"""Fetches the pinned parts with npm and pip, then has `assemble.mjs` put them together."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[3]
# What the page's Python imports, by the platform of its wheel. Nothing is added for them.
WHEELS = {
    "pyemscripten_2026_0_wasm32": ["chardet", "jinja2", "msgspec", "numpy", "python-calamine", "tomlkit"],
    # It has no wheel for Pyodide, and works without its compiled part, which `packing` leaves out.
    "win_amd64": ["markupsafe"],
}
PYTHON = "3.14"


def _pins() -> dict[str, str]:
    """Of a library that pins.txt gives twice, the later line is for the newer Pythons, as the page's is."""
    lines = (ROOT / "pins.txt").read_text(encoding="utf-8").splitlines()
    return {line.partition("==")[0]: line.split()[0] for line in lines if "==" in line}


def _cache() -> Path:
    """For what only changes with the pinned versions, or with the way of packing them."""
    sources = (
        ROOT / "package-lock.json",
        ROOT / "pins.txt",
        HERE / "__main__.py",
        HERE / "packing.py",
        HERE / "assemble.mjs",
    )
    return ROOT / "build/page" / hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]


def _download(wheels: Path) -> None:
    draft = wheels.with_suffix(".draft")
    for platform, names in WHEELS.items():
        pins = [_pins()[name] for name in names]
        options = ["--quiet", "--no-deps", "--only-binary=:all:", f"--python-version={PYTHON}"]
        pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "download", *options]
        subprocess.run([*pip, f"--platform={platform}", f"--dest={draft}", *pins], check=True)
    draft.rename(wheels)


def main(dist: Path) -> None:
    npm, node, cache = shutil.which("npm"), shutil.which("node"), _cache()
    if not (npm and node):
        sys.exit(
            "Construire la page demande Node.js 20 et npm. / Building the page needs Node.js 20 and npm."
        )
    try:
        subprocess.run([npm, "install", "--no-audit", "--no-fund", "--loglevel=error"], cwd=ROOT, check=True)
        if not (cache / "wheels").exists():
            _download(cache / "wheels")
    except subprocess.CalledProcessError:
        sys.exit("Il faut une connexion à Internet. / This needs an internet connection.")
    sys.exit(subprocess.call([node, HERE / "assemble.mjs", cache, dist]))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "dist")
