"""Uses the archive and the wheel in `dist` as a newcomer would: in an empty folder, starting with no engine of ours.

It downloads Stockfish, unless KIBITZER_STOCKFISH_FROM names a copy.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from release import output

PROJECT = Path(__file__).resolve().parents[1]


def review_a_game(command: Path) -> None:
    (game,) = json.loads(output(command, "review", "*.pgn", "--format=json", "--no-cache"))
    found = json.loads(output(command, "engine", "--format=json"))["found"]
    sacrifice, last = game["moves"][18], game["moves"][-1]
    if (found, sacrifice["san"], last["score"]) != ("installed", "Nxb5", {"result": "1-0"}) or sacrifice["swing"] < 0:
        sys.exit(f"{command} misjudged the Opera game, or did not use the installed engine")
    print(f"{command}: reviewed with {game['engine']}")


def main(folder: Path) -> None:
    os.environ["KIBITZER_DATA"] = str(folder / "data")
    shutil.copy(PROJECT / "fixtures" / "opera.pgn", folder)
    archive, wheel = sorted((PROJECT / "dist").iterdir(), key=lambda file: file.suffix == ".whl")

    shutil.unpack_archive(archive, folder)
    (command,) = folder.glob("kibitzer-*/kibitzer*")
    subprocess.run([command, "engine", "install"], check=True)
    review_a_game(command)

    output(sys.executable, "-m", "venv", "venv")
    scripts = folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    output(scripts / "python", "-m", "pip", "install", wheel, "--requirement", PROJECT / "python" / "requirements.txt")
    review_a_game(scripts / "kibitzer")
    # The package's tests have data folders of their own.
    os.environ["PATH"] += os.pathsep + str(folder / "data" / "engine")
    subprocess.run([scripts / "python", "-m", "pytest", "-q", PROJECT / "python" / "tests"], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        os.chdir(empty)
        try:
            main(Path(empty))
        finally:
            os.chdir(PROJECT)
