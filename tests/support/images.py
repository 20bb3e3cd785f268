"""What the Dockerfile says of each image."""

import json
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
_DOCKERFILE = (ROOT / "deploy/Dockerfile").read_text()

COMMANDS = {
    image: json.loads(command)
    for image, command in re.findall(
        r"FROM runtime AS (\w+)\nCOPY --from=\1-files .*\nCMD (.*)", _DOCKERFILE
    )
}
"""The arguments that each image gives to `isogloss`."""

PINS = {
    image: ROOT / f"requirements/{pins}.txt"
    for image, pins in re.findall(r"AS (\w+)-files\nRUN ./install.sh (\S+)", _DOCKERFILE)
}
