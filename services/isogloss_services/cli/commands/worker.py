"""Run jobs from Redis, as a Celery worker."""

import click


@click.command()
@click.option(
    "--queue",
    "queues",
    multiple=True,
    default=["short", "long"],
    type=click.Choice(["short", "long"]),
    help="Take jobs from this queue only.",
)
@click.option(
    "--slots", type=click.IntRange(1), help="Jobs at once.  [default: ISOGLOSS_JOB_SLOTS]"
)
@click.option("--host", default="127.0.0.1", show_default=True, help="Other hosts need API keys.")
@click.option("--port", type=click.IntRange(0, 65535), help="Answer probes and Prometheus here.")
def command(queues: tuple[str, ...], slots: int | None, host: str, port: int | None) -> None:
    from isogloss_services.kit.settings import read_settings
    from isogloss_services.server.running import work

    settings = read_settings()
    work(settings, queues, slots or settings.job_slots, host, port)
