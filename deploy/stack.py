"""The deployment's topology as local processes: `python -m deploy.stack [PORT]`."""

import json
import secrets
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from subprocess import run

import httpx

from deploy.processes import ISOGLOSS, Process, Processes, environment, free_port, wait_until

PROGRAMS = ("redis-server", "traefik", "weed")
REPLICAS = {
    "featurizer": 1,
    "classifier": 2,
    "similarity": 1,
    "phonetic": 1,
    "auditor": 1,
    "web": 1,
}
QUEUES = ("short", "long")
_SIGNALS = (signal.SIGINT, signal.SIGTERM)

Command = Callable[[str], list[str]]
"""From the name of an image to the command that it runs."""


def _installed(image: str) -> list[str]:
    return [ISOGLOSS, "worker"] if image == "worker" else [ISOGLOSS, "serve", image]


class Stack(Processes):
    """Traefik, the services, a worker for each queue, Redis and SeaweedFS as the S3 store."""

    def launch(self, port: int, command: Command = _installed, **settings: object) -> None:
        """Start everything, and return once every service answers through Traefik."""
        self.launch_store()
        self.redis = self.start_redis()
        self.proxy_url = f"http://127.0.0.1:{port}"
        ports = {name: [free_port() for _ in range(count)] for name, count in REPLICAS.items()}
        self.env |= environment(
            redis_url=f"redis://127.0.0.1:{self.redis.port}/0",
            featurizer_url=self.proxy_url,
            classifier_url=self.proxy_url,
            similarity_url=self.proxy_url,
            admin_key=self.key,
            service_key=secrets.token_hex(24),
            **settings,
        )
        self.services = {
            name: [self._start_ours(name, command(name), own) for own in ports[name]]
            for name in REPLICAS
        }
        self.workers = [
            self._start_ours(queue, command("worker"), free_port(), "--queue", queue)
            for queue in QUEUES
        ]
        for process in self.started:
            process.ready()
        self._start_traefik(port)

    def launch_store(self) -> None:
        """Start the S3 server alone. `env` then has the settings that reach it."""
        self.key = secrets.token_hex(24)
        self.s3 = self._start_s3()
        self.env = environment(store="s3://isogloss") | self.s3_variables
        self._await_store()

    @property
    def s3_variables(self) -> dict[str, str]:
        return {
            "AWS_ENDPOINT": self.s3.url,
            "AWS_REGION": "local",
            "AWS_ACCESS_KEY_ID": "isogloss",
            "AWS_SECRET_ACCESS_KEY": self.key,
        }

    def _start_ours(self, name: str, command: list[str], port: int, *more: str) -> Process:
        own = takewhile(lambda word: word != "--host", command)  # an image names a host and a port
        return self.start(
            [*own, *more, "--host", "127.0.0.1", "--port", port], port, self.env, name
        )

    def _start_s3(self) -> Process:
        folder, config = self.folder / "s3", self.folder / "s3.json"
        folder.mkdir(exist_ok=True)
        credentials = [{"accessKey": "isogloss", "secretKey": self.key}]
        user = {"name": "isogloss", "credentials": credentials, "actions": ["Admin"]}
        config.write_text(json.dumps({"identities": [user]}))
        port = free_port()
        command = ["weed", "server", f"-dir={folder}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"]
        command += ["-master.peers=none"]
        command += ["-master.telemetry=false", "-master.volumeSizeLimitMB=1024", "-volume.max=100"]
        command += ["-volume.preStopSeconds=0", "-s3", f"-s3.config={config}", "-s3.port.iceberg=0"]
        for part in ("master", "volume", "filer", "s3"):
            own = port if part == "s3" else free_port()
            command += [f"-{part}.port={own}", f"-{part}.port.grpc={free_port()}"]
        return self.start(command, port)

    def _await_store(self) -> None:
        """SeaweedFS listens before it can write. Any command makes the bucket and the store."""
        self.s3.ready()
        command = [ISOGLOSS, "list"]
        wait_until(lambda: not run(command, env=self.env, capture_output=True).returncode)

    def _start_traefik(self, port: int) -> None:
        urls = {
            f"{name.upper()}_URLS": ",".join(replica.url for replica in replicas)
            for name, replicas in self.services.items()
        }
        command = [
            "traefik",
            f"--entrypoints.web.address=127.0.0.1:{port}",
            "--entrypoints.web.transport.respondingtimeouts.readtimeout=1h",
            f"--providers.file.filename={Path(__file__).with_name('traefik.yml')}",
            "--global.checknewversion=false",
            "--global.sendanonymoususage=false",
        ]
        self.start(command, port, environment() | urls).ready()
        wait_until(lambda: httpx.get(f"{self.proxy_url}/health/ready").is_success, 30)


def _stop(*_: object) -> None:
    """Stop once. make repeats a signal, and a second one would cut the clean-up short."""
    for number in _SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def main(port: int = 8000) -> None:
    folder = Path(".stack").resolve()
    folder.mkdir(mode=0o700, exist_ok=True)
    for number in _SIGNALS:
        signal.signal(number, _stop)
    with suppress(KeyboardInterrupt), Stack(folder) as stack:
        stack.launch(port)
        print(f"isogloss is up, with its store and logs in {folder}. Ctrl-C stops it.\n")
        print(f"  export ISOGLOSS_URL={stack.proxy_url} ISOGLOSS_API_KEY={stack.key}", flush=True)
        signal.pause()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
