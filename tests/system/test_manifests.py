"""Kubernetes and Compose: real tools accept the files, and all that the files name exists."""

import json
import re
import shutil
import subprocess
import sys

import click
import pytest
import yaml

from deploy import new_keys
from deploy.processes import Processes
from isogloss_services.cli.main import isogloss
from isogloss_services.kit import discovery, metrics
from isogloss_services.kit.settings import Settings
from tests.support.images import COMMANDS, PINS, ROOT
from tests.support.servers import free_port, program, wait_until

pytestmark = pytest.mark.system

OVERLAYS = ("development", "production")
SETTINGS = {f"ISOGLOSS_{name.upper()}" for name in Settings.model_fields}
S3_SECRETS = {"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"}
SECRETS = {"isogloss": set(new_keys.NAMES), "isogloss-s3": S3_SECRETS, "isogloss-tls": set()}
VARIABLES = SETTINGS | S3_SECRETS | {"AWS_ENDPOINT", "AWS_REGION", "REDIS_PASSWORD"}
OWNERS = {
    f"/v1/{prefix}": service
    for service in discovery.SERVICES
    for prefix in discovery.prefixes(service)
} | {f"/openapi/{service}.json": service for service in discovery.SERVICES}


def output(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def listens_on(arguments):
    """The port of an `isogloss` command line, which the real command must accept."""
    command = isogloss.get_command(click.Context(isogloss), arguments[0])
    given = command.make_context(arguments[0], arguments[1:]).params
    assert given["host"] == "0.0.0.0"
    return given["port"]


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    """Runs kubectl against a real API server, which has no nodes."""
    folder, (store, peers, port) = tmp_path_factory.mktemp("k8s"), [free_port() for _ in range(3)]
    etcd, key = f"http://127.0.0.1:{store}", folder / "accounts.key"
    output(program("openssl"), "genrsa", "-out", key, 2048)
    (folder / "tokens").write_text("invented-token,tester,1,system:masters\n")
    connection = [
        program("kubectl"),
        f"--server=https://127.0.0.1:{port}",
        f"--certificate-authority={folder}/apiserver.crt",
        f"--cache-dir={folder}",
        "--kubeconfig=/dev/null",
        "--token=invented-token",
    ]

    def run(*words, **options):
        return subprocess.run([*connection, *words], capture_output=True, text=True, **options)

    with Processes(folder) as processes:
        etcd_command = [
            program("etcd"),
            f"--data-dir={folder}/etcd",
            f"--listen-client-urls={etcd}",
            f"--advertise-client-urls={etcd}",
            f"--listen-peer-urls=http://127.0.0.1:{peers}",
        ]
        processes.start(etcd_command, store).ready()
        server_command = [
            program("kube-apiserver"),
            f"--etcd-servers={etcd}",
            f"--secure-port={port}",
            f"--cert-dir={folder}",
            f"--token-auth-file={folder}/tokens",
            f"--service-account-key-file={key}",
            f"--service-account-signing-key-file={key}",
            "--service-account-issuer=https://127.0.0.1",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
        ]
        processes.start(server_command, port).ready()
        wait_until(lambda: run("get", "--raw", "/readyz").returncode == 0, pause=0.5)
        yield run


@pytest.fixture(scope="module", params=OVERLAYS)
def rendered(request):
    return output(program("kubectl"), "kustomize", ROOT / "k8s/overlays" / request.param)


@pytest.fixture
def objects(rendered):
    """`objects[KIND][NAME]`"""
    found = {}
    for item in yaml.safe_load_all(rendered):
        found.setdefault(item["kind"], {})[item["metadata"]["name"]] = item
    return found


def pods(objects, selector=None):
    """The pod templates that a selector picks, by the name of their Deployment."""
    wanted = [(key, [value]) for key, value in (selector or {}).get("matchLabels", {}).items()]
    wanted += [(e["key"], e.get("values")) for e in (selector or {}).get("matchExpressions", [])]
    return {
        name: deployment["spec"]["template"]["spec"]
        for name, deployment in objects["Deployment"].items()
        for labels in [deployment["spec"]["template"]["metadata"]["labels"]]
        if all(key in labels and labels[key] in (values or [labels[key]]) for key, values in wanted)
    }


def ports(pod):
    listed = pod["containers"][0]["ports"]
    return {port[field] for port in listed for field in ("name", "containerPort")}


def test_the_api_server_takes_an_overlay_without_a_warning(kubectl, rendered):
    apply = "apply", "--server-side", "--warnings-as-errors", "-f", "-"
    done = kubectl(*apply, input=rendered)
    assert done.returncode == 0, done.stderr
    loosened = rendered.replace("allowPrivilegeEscalation: false", "allowPrivilegeEscalation: true")
    assert "PodSecurity" in kubectl(*apply, "--dry-run=server", input=loosened).stderr


def test_each_pod_runs_a_real_image_and_command_on_its_port(objects):
    ours = pods(objects, {"matchExpressions": [{"key": "isogloss/role"}]})
    images = set()
    for pod in ours.values():
        container = pod["containers"][0]
        images.add(image := re.fullmatch(r"isogloss-(\w+)(:.*)?", container["image"])[1])
        assert listens_on(container.get("args", COMMANDS[image])) in ports(pod)
        for probe in ("startupProbe", "readinessProbe", "livenessProbe"):
            assert container[probe]["httpGet"]["port"] in ports(pod)
            assert container[probe]["httpGet"]["path"] in ("/health/live", "/health/ready")
    assert images == set(COMMANDS) == set(PINS) == {*discovery.SERVICES, "web", "worker"}


def test_every_variable_is_read_and_every_address_and_secret_exists(objects):
    manual = (ROOT / "docs/deploy.md").read_text()
    for pod in pods(objects).values():
        container, values = pod["containers"][0], {}
        for source in container.get("envFrom", []):
            if secret := source.get("secretRef"):
                assert secret["optional"]
                assert secret["name"] in manual
            else:
                values |= objects["ConfigMap"][source["configMapRef"]["name"]]["data"]
        for variable in container["env"]:
            if secret := variable.get("valueFrom", {}).get("secretKeyRef"):
                assert secret["key"] in SECRETS[secret["name"]]
                assert f"secret generic {secret['name']} " in manual
            value = variable.get("value", "")
            assert set(re.findall(r"\$\((\w+)\)", value)) <= set(values)
            values[variable["name"]] = value
        assert set(values) <= VARIABLES
        for host, port in re.findall(r"[/@](\w+):(\d+)", " ".join(values.values())):
            assert objects["Service"][host]["spec"]["ports"][0]["port"] == int(port)
    for tls in objects["Ingress"]["isogloss"]["spec"].get("tls", []):
        assert tls["secretName"] in SECRETS
        assert tls["secretName"] in manual


def test_every_selector_picks_pods(objects):
    for service in objects["Service"].values():
        picked = pods(objects, {"matchLabels": service["spec"]["selector"]}).values()
        assert picked
        assert all(service["spec"]["ports"][0]["targetPort"] in ports(pod) for pod in picked)
    for budget in objects["PodDisruptionBudget"].values():
        assert len(pods(objects, budget["spec"]["selector"])) == 1
    for scaler in objects.get("HorizontalPodAutoscaler", {}).values():
        assert (
            "replicas"
            not in objects["Deployment"][scaler["spec"]["scaleTargetRef"]["name"]]["spec"]
        )


def test_the_network_policies_pass_the_calls_that_are_made_and_no_others(objects):
    def passes(direction, peers, own, other, port):
        return any(
            other in pods(objects, peer["podSelector"]) and {"port": port} in rule["ports"]
            for policy in objects["NetworkPolicy"].values()
            if own in pods(objects, policy["spec"]["podSelector"])
            for rule in policy["spec"].get(direction, [])
            for peer in rule.get(peers, [])
            if "podSelector" in peer
        )

    def reaches(source, target, port):
        leaves = passes("egress", "to", source, target, port)
        return leaves and passes("ingress", "from", target, source, port)

    assert reaches("classifier", "featurizer", 8000)
    assert reaches("classifier", "similarity", 8000)
    for caller in ("similarity", "auditor", "worker-short", "worker-long"):
        assert reaches(caller, "classifier", 8000)
    for caller in (*discovery.SERVICES, "worker-short", "worker-long"):
        assert reaches(caller, "redis", 6379)
        assert reaches(caller, "seaweedfs", 8333) == ("seaweedfs" in objects["Deployment"])
    assert not reaches("web", "redis", 6379)
    assert not reaches("redis", "classifier", 8000)


def test_the_ingress_sends_each_prefix_to_its_owner(objects):
    paths = objects["Ingress"]["isogloss"]["spec"]["rules"][0]["http"]["paths"]
    routes = {path["path"]: path["backend"]["service"]["name"] for path in paths}
    assert routes == OWNERS | {"/v1": "api", "/": "web"}
    assert set(routes.values()) <= set(objects["Service"])


def test_ingress_controllers_take_the_ingress_and_any_resolver_can_be_asked(objects):
    ingress = objects["Ingress"]["isogloss"]["spec"]
    assert ingress["ingressClassName"]
    for path in ingress["rules"][0]["http"]["paths"]:  # as ingress-nginx validates them
        assert path["pathType"] != "Prefix" or re.fullmatch(r"/[\w/-]*", path["path"])
    [rule] = objects["NetworkPolicy"]["only-dns"]["spec"]["egress"]
    assert "to" not in rule
    assert {port["port"] for port in rule["ports"]} == {53}


def test_alerts_and_autoscalers_use_series_that_exist(objects):
    rules = (ROOT / "deploy/prometheus/rules.yml").read_text()
    known = set(re.findall(r"record: (\w+)", rules))
    known |= {m.describe()[0].name for m in vars(metrics).values() if hasattr(m, "_labelnames")}
    used = rules + (ROOT / "deploy/prometheus/adapter.yml").read_text() + json.dumps(objects)
    assert set(re.findall(r"(isogloss_\w+?)(?:_total|_bucket)?\b", used)) <= known


def test_compose_accepts_its_file_and_publishes_one_port_on_loopback(tmp_path):
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)
    (tmp_path / ".env").write_text(output(sys.executable, ROOT / "deploy/new_keys.py"))
    config = output(program("docker-compose"), "config", "--format", "json", cwd=tmp_path)
    services = json.loads(config)["services"]
    assert [p["host_ip"] for s in services.values() for p in s.get("ports", [])] == ["127.0.0.1"]
    assert {*discovery.SERVICES, "web"} <= set(services)
    for service in services.values():
        assert service["healthcheck"]["test"]
        for volume in service.get("volumes", []):
            if volume["type"] == "bind":
                assert (ROOT / volume["source"].removeprefix(f"{tmp_path}/")).is_file()
        if "build" in service:
            variables = service["environment"]
            assert {"ISOGLOSS_ADMIN_KEY", "ISOGLOSS_SERVICE_KEY"} <= set(variables) <= VARIABLES
            assert listens_on(service["command"] or COMMANDS[service["build"]["target"]]) == 8000
            assert set(re.findall(r"[/@](\w+):\d+", " ".join(variables.values()))) <= set(services)
