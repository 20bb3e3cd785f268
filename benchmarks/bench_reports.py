"""The report of the 613-site GTRP atlas, from the command line and from a running server."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import DATA, ISOGLOSS, report, run, seconds
from deploy.processes import Processes, environment, free_port
from isogloss import Client

GTRP = DATA / "phonetic" / "gtrp-613"


def main() -> None:
    with TemporaryDirectory() as scratch, Processes(Path(scratch)) as processes:
        file, home = Path(scratch, "gtrp.html"), Path(scratch, "home")
        port = free_port()
        serve = [ISOGLOSS, "serve", "--port", port]
        server = processes.start(serve, port, environment(home=home)).ready()
        with Client(server.url) as client:
            atlases = client.distance_matrices
            words, places = GTRP / "Dutch613.txt", GTRP / "Dutch613.kml"
            atlases.create(words, coordinates=places, name="gtrp").wait()
            served = seconds(lambda: atlases.report("gtrp", file), repeats=2)
            pdf = seconds(lambda: atlases.figure("gtrp", "cluster-map", file.with_suffix(".pdf")))
        command = ISOGLOSS, "report", "distance-matrices/gtrp", "--output", file
        wall, memory = run(*command, env={"ISOGLOSS_HOME": str(home)})
        report("GTRP report, the whole command", wall, "s", at_most=10)
        report("GTRP report, its peak memory", memory, "GiB")
        report("GTRP report, from a running server", served, "s", at_most=10)
        report("GTRP report, its size", file.stat().st_size / 1e6, "MB", at_most=10)
        report("GTRP cluster map as PDF, from a running server", pdf, "s")
