"""The memory of a service under the worst requests, beside the limit of its pod.

With `BENCH_FULL=1` the atlas has the most sites allowed, and every request is also sent eight times
at once. Without it, that is done for each service's first request.
"""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from benchmarks import worst_requests
from benchmarks.harness import FULL, report
from benchmarks.worst_requests import Heavy, Peak
from deploy.processes import Process
from isogloss import limits
from isogloss_services.kit.settings import Settings
from isogloss_services.worker.foreground import local_client
from tests.support.images import ROOT
from tests.support.servers import Servers


def main() -> None:
    with TemporaryDirectory() as scratch, Servers(Path(scratch)) as servers:
        with local_client(Settings(home=servers.settings["home"])) as client:
            requests = worst_requests.of_text(client, Path(scratch))
            requests += worst_requests.of_sounds(
                client, Path(scratch), limits.SITES if FULL else 1000
            )
        servers.redis()
        worker = servers.worker("--slots", 1)
        for service, limit in _pod_limits().items():
            if own := [request for request in requests if request.service == service]:
                server = servers.serve(service, memory_megabytes=limit)
                with Peak(worker) as working:
                    for request in own:
                        _measure(request, server, limit, together=FULL or request is own[0])
                server.stop()
                if service == "phonetic" and FULL:
                    report("worker: the analyses above", working.mebibytes, "MiB")


def _pod_limits() -> dict[str, int]:
    """In MiB, of the services that have a GiB or more."""
    found = {}
    for deployment in yaml.safe_load_all((ROOT / "k8s/base/deployments.yaml").read_text()):
        [container] = deployment["spec"]["template"]["spec"]["containers"]
        if (limit := container["resources"]["limits"]["memory"]).endswith("Gi"):
            found[deployment["metadata"]["name"]] = int(limit.removesuffix("Gi")) << 10
    return found


def _measure(request: Heavy, server: Process, limit: int, *, together: bool) -> None:
    with Peak(server) as alone:
        status = request.send(server.url)
    assert status == request.status, (request.name, status)
    report(f"{request.service}: {request.name}", alone.mebibytes, "MiB", at_most=round(0.6 * limit))
    if together:
        with Peak(server) as peak, ThreadPoolExecutor(8) as pool:
            statuses = list(pool.map(request.send, [server.url] * 8))
        assert set(statuses) <= {request.status, 503}, (request.name, statuses)
        refused = f", {statuses.count(503)} refused for want of room" if 503 in statuses else ""
        report(f"… eight at once{refused}", peak.mebibytes, "MiB", at_most=limit)
