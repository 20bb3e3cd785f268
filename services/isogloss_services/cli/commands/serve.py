"""Serve the API: every service in one process, or the one named."""

import click

from isogloss_services.kit.discovery import SERVICES

_ALL = (*SERVICES, "web")


@click.command()
@click.argument("service", required=False, type=click.Choice(_ALL))
@click.option("--host", default="127.0.0.1", show_default=True, help="Other hosts need API keys.")
@click.option("--port", default=8000, type=click.IntRange(0, 65535), show_default=True)
def command(service: str | None, host: str, port: int) -> None:
    from isogloss_services.kit.settings import read_settings
    from isogloss_services.server.running import serve

    def welcome(bound: int, compiling: bool) -> None:
        url = f"http://[{host}]:{bound}" if ":" in host else f"http://{host}:{bound}"
        if service is None:
            click.echo(
                f"isogloss is at {url}. Open that in a browser, or try:\n\n"
                f"  curl {url}/v1/models/auto/predict "
                """-d '{"inputs": ["A equipa apanhou o comboio de manhã."]}'\n"""
            )
            if compiling:
                click.echo(
                    "It is compiling, once, for a minute or two. Until then, answers are slow."
                )

    serve(read_settings(), [service] if service else _ALL, host, port, welcome)
