"""Running a command from release 0.1.0, which is taken from git, and from this tree."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
RELEASED = "6f09543"
START = sys.executable, "-P", "-c", "from isogloss_services.cli.main import main; main()"


def released_and_current(scratch: str) -> list[dict[str, str]]:
    """The environments in which `START` runs each. They share one store in `scratch`."""
    archive = Path(scratch, "released.tar")
    subprocess.run(["git", "-C", ROOT, "archive", "-o", archive, RELEASED], check=True)
    shutil.unpack_archive(archive, scratch, filter="data")
    return [
        {
            "PYTHONPATH": f"{tree}/shared:{tree}/services",
            "PYTHONDONTWRITEBYTECODE": "",
            "ISOGLOSS_HOME": f"{scratch}/home",
        }
        for tree in (scratch, ROOT)
    ]
