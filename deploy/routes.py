"""Writes the services' prefixes into the files that list them. `make routes` runs it."""

import re
from pathlib import Path

from isogloss_services.kit import discovery

_ROOT = Path(__file__).parents[1]


def current() -> dict[Path, str]:
    """Each file that lists the prefixes, with the text that it should have."""
    traefik, ingress, manual = (
        _ROOT / name
        for name in ("deploy/traefik.yml", "k8s/base/ingress.yaml", "docs/architecture.md")
    )
    table, owners = manual.read_text(), ""
    paths: dict[str, str] = {}
    for service in discovery.SERVICES:
        prefixes = discovery.prefixes(service)
        owners += f'  "{service}" "{"|".join(prefixes)}"\n'
        paths |= {f"/v1/{prefix}": service for prefix in prefixes}
        paths[f"/openapi/{service}.json"] = service
        cell = re.findall(rf"(?m)^\| {service} \| (`.*?) \|", table)[0]
        quoted = [f"`{prefix}`" for prefix in prefixes]
        if set(cell.split(", ")) != set(quoted):  # any order will do
            table = table.replace(f"| {service} | {cell}", f"| {service} | {', '.join(quoted)}")
    rules = "".join(map(_rule, (paths | {"/v1": "api", "/": "web"}).items()))
    return {
        traefik: re.sub(r"(?s)(?<=:= dict\n).*?(?=}})", owners, traefik.read_text()),
        ingress: re.sub(r"(?s)(?<=paths:\n).*", rules, ingress.read_text()),
        manual: table,
    }


def _rule(route: tuple[str, str]) -> str:
    path, service = route
    kind = "ImplementationSpecific" if "." in path else "Prefix"  # ingress-nginx may refuse a dot
    backend = f"{{service: {{name: {service}, port: {{name: http}}}}}}"
    return f"          - {{path: {path}, pathType: {kind}, backend: {backend}}}\n"


if __name__ == "__main__":
    for path, text in current().items():
        path.write_text(text)
