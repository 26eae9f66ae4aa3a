"""The licences of all that is compiled into kibitzer on this system, as one text."""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

LICENCE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
PREFACE = """\
kibitzer is under the GNU General Public License, version 3 or later (see LICENSE). It holds the works below, as well as
Rust's standard library (MIT OR Apache-2.0), SQLite (public domain) and Lichess's opening names (CC0). Where a crate
comes with no text of its licence, its repository has it.
"""


def cargo(*words: str) -> str:
    return subprocess.run(["cargo", *words, "--locked"], stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def bundled() -> str:
    tree = cargo("tree", "--all-features", "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()[1:]}
    packages = json.loads(cargo("metadata", "--all-features", "--format-version=1"))["packages"]
    listing, users = [], defaultdict(list)
    for package in packages:
        if (package["name"], f"v{package['version']}") not in linked:
            continue
        name, folder = f"{package['name']} {package['version']}", Path(package["manifest_path"]).parent
        listing.append(f"{name} ({package['license']}) {package['repository'] or ''}".strip())
        # At any depth, since some crates carry a C library with a licence of its own.
        for file in sorted(folder.rglob("*")):
            if file.is_file() and LICENCE_FILE.match(file.name) and file.suffix != ".rs":
                users[file.read_text("utf-8", "replace").strip()].append(
                    f"{name}: {file.relative_to(folder).as_posix()}"
                )
    users[Path("src/report/assets/bundle/NOTICE").read_text("utf-8").strip()].append("The pages' scripts and pieces")
    sections = ["\n".join([*names, "", text]) for text, names in users.items()]
    return f"\n\n{'=' * 80}\n".join([PREFACE + "\n" + "\n".join(listing), *sections]) + "\n"
