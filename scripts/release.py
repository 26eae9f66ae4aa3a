"""Builds this system's archive and wheel into `dist`. It needs the packages of `requirements.txt` beside it."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from licences import bundled, cargo

# That of manylinux2014, from 2012.
GLIBC = "2.17"
COMPLETIONS = {"bash": "kibitzer.bash", "zsh": "_kibitzer", "fish": "kibitzer.fish", "powershell": "kibitzer.ps1"}
DOCUMENTS = ["README.md", "CHANGELOG.md", "LICENSE", "LICENSES-BUNDLED.txt"]


def output(*words: str | Path) -> bytes:
    return subprocess.run(words, stdout=subprocess.PIPE, check=True).stdout


def build(target: str) -> None:
    """The command into Cargo's folder, and the wheel into `dist`."""
    if sys.platform == "linux":
        output("cargo-zigbuild", "zigbuild", "--locked", "--release", f"--target={target}.{GLIBC}")
        output(
            "maturin",
            "build",
            "--release",
            "--out=dist",
            f"--target={target}",
            "--zig",
            "--compatibility=manylinux2014",
        )
        return
    if sys.platform == "win32":
        # Or else it would need Visual C++'s runtime installed.
        os.environ["RUSTFLAGS"] = "-C target-feature=+crt-static"
    cargo("build", "--release", f"--target={target}")
    output("maturin", "build", "--release", "--out=dist", f"--target={target}")


def pack(program: Path, name: str) -> None:
    with tempfile.TemporaryDirectory() as stage:
        folder = Path(stage, name)
        shutil.copytree("docs", folder / "docs")
        for file in [str(program), *DOCUMENTS]:
            shutil.copy(file, folder)
        output(program, "man", folder / "man")
        (folder / "completions").mkdir()
        for shell, file in COMPLETIONS.items():
            (folder / "completions" / file).write_bytes(output(program, "completions", shell))
        shutil.make_archive(f"dist/{name}", "zip" if sys.platform == "win32" else "gztar", stage, name)


def main() -> None:
    os.chdir(Path(__file__).parents[1])
    target = output("rustc", "--print=host-tuple").decode().strip()
    project = json.loads(cargo("metadata", "--no-deps", "--format-version=1"))
    shutil.rmtree("dist", ignore_errors=True)
    Path("LICENSES-BUNDLED.txt").write_text(bundled(), "utf-8")
    build(target)
    program = Path(
        project["target_directory"], target, "release", "kibitzer.exe" if sys.platform == "win32" else "kibitzer"
    )
    pack(program, f"kibitzer-{project['packages'][0]['version']}-{target}")


if __name__ == "__main__":
    main()
