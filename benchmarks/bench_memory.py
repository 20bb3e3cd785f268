"""The memory of each service under the worst requests, beside the limit of its pod.

With `BENCH_FULL=1` files and results are at their limits, and each service's eight worst requests
are also sent eight times at once. Without it they are a fifth of that, and only the worst is.
"""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from benchmarks.harness import FULL, report
from benchmarks.worst import bodies, results, uploads
from benchmarks.worst.meter import Heavy, Peak
from deploy.processes import Process
from isogloss_services.kit import discovery
from isogloss_services.kit.settings import Settings
from isogloss_services.worker.foreground import local_client
from tests.support.images import ROOT
from tests.support.servers import Servers

MAKERS = (
    uploads.of_files,
    results.of_maps,
    results.of_models,
    results.of_audits,
    results.of_cost_tables,
    results.of_atlases,
    results.of_changes,
)
_NOTABLE = 0.25
"""A request is listed if it takes this share of the pod."""


def main() -> None:
    with TemporaryDirectory() as scratch, Servers(folder := Path(scratch)) as servers:
        with local_client(Settings(home=servers.settings["home"])) as client:
            requests = [*bodies.of_text(client), *bodies.of_forms()]
            requests += [own for make in MAKERS for own in make(client, folder, 1 if FULL else 0.2)]
        measure(servers, requests)


def measure(servers: Servers, requests: list[Heavy]) -> None:
    servers.redis()
    with Peak(servers.worker("--slots", 1)) as working:
        for service, limit in _pod_limits().items():
            if own := [request for request in requests if _service(request) == service]:
                server = servers.serve(service, memory_megabytes=limit)
                _measure(service, own, server, limit)
                server.stop()
    report("The worker, which took what outgrew a server", working.mebibytes, "MiB", at_most=10_240)


def _service(request: Heavy) -> str | None:
    """The routes that all services share are sent to the one with the least memory."""
    owner = discovery.owner(request.path.partition("/")[0])
    return "auditor" if owner == "kit" else owner


def _pod_limits() -> dict[str, int]:
    """In MiB, of the services that have a GiB or more."""
    found = {}
    for deployment in yaml.safe_load_all((ROOT / "k8s/base/deployments.yaml").read_text()):
        [container] = deployment["spec"]["template"]["spec"]["containers"]
        if (limit := container["resources"]["limits"]["memory"]).endswith("Gi"):
            found[deployment["metadata"]["name"]] = int(limit.removesuffix("Gi")) << 10
    return found


def _measure(service: str, requests: list[Heavy], server: Process, limit: int) -> None:
    alone, most = {}, round(0.6 * limit)
    for request in requests:
        with Peak(server) as peak:
            status = request.send(server.url)
        assert status == request.status, (request.name, status)
        alone[request] = peak.mebibytes
        if peak.mebibytes > _NOTABLE * limit:
            report(f"{service}: {request.name}", peak.mebibytes, "MiB", at_most=most)
    worst = sorted(alone, key=alone.__getitem__, reverse=True)
    report(f"{service}: the worst of {len(worst)} requests", alone[worst[0]], "MiB", at_most=most)
    refused = 0
    with Peak(server) as peak, ThreadPoolExecutor(8) as pool:
        for request in worst[: 8 if FULL else 1]:
            statuses = list(pool.map(request.send, [server.url] * 8))
            assert set(statuses) <= {request.status, 503}, (request.name, statuses)
            refused += statuses.count(503)
    report(
        f"… eight at once, with {refused} refused for want of room",
        peak.mebibytes,
        "MiB",
        at_most=limit,
    )
