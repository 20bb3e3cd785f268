"""The entry point. A command's module is imported only when it runs, so help is quick."""

import gc
import os
import sys
from importlib import import_module
from pathlib import Path

import click

from isogloss.errors import IsoglossError

_COMMANDS = Path(__file__).with_name("commands")
_SECTIONS = {
    "Identify varieties": "corpus train predict evaluate features",
    "Compare varieties": "compare unmask groupings compare-features grammar tagger map",
    "Audit a system": "audit audit-sample audit-correct audit-compare rewrite guise",
    "Measure pronunciation": "align wordlist costs distances matrix clusters change",
    "Explore an atlas": "explore explore-change",
    "Use what is stored": "list show report export import delete",
    "Run a server": "serve worker keys operations backup restore warm-up",
}


def _files() -> dict[str, Path]:
    """The command `cost-tables` is `command` in `commands/cost_tables.py`."""
    return {path.stem.rstrip("_").replace("_", "-"): path for path in _COMMANDS.glob("[a-z]*.py")}


def _refuse_repeats(ctx: click.Context, args: list[str]) -> None:
    """Click would keep the last value of an option that takes one, and drop the others."""
    try:
        _, rest, given = ctx.command.make_parser(ctx).parse_args(list(args))
    except click.UsageError:  # which the command itself is about to report
        return
    for option in given:
        if not isinstance(option, click.Option) or (option.is_flag and not option.secondary_opts):
            continue
        if given.count(option) > 1 and not option.multiple:
            name = max(option.opts, key=len)
            raise click.UsageError(f"{name} is given more than once, and takes one value.", ctx)
    group = ctx.command
    if isinstance(group, click.Group) and rest and (inner := group.get_command(ctx, rest[0])):
        _refuse_repeats(click.Context(inner, ctx, rest[0]), rest[1:])


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_files())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if (path := _files().get(cmd_name)) is None:
            return None
        module = import_module(f"isogloss_services.cli.commands.{path.stem}")
        command: click.Command = module.command
        command.help = command.help or module.__doc__
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            _refuse_repeats(click.Context(command, ctx, name), rest)
        return name, command, rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        left = {n: p.read_text("utf-8").partition("\n")[0].strip('"') for n, p in _files().items()}
        for heading, names in (_SECTIONS | {"Other commands": " ".join(sorted(left))}).items():
            if rows := [(name.ljust(16), left.pop(name)) for name in names.split() if name in left]:
                with formatter.section(heading):
                    formatter.write_dl(rows)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="isogloss")
def isogloss() -> None:
    """Measure how language varies by place.

    Commands keep what they store in ISOGLOSS_HOME. With --url or ISOGLOSS_URL they use a server.
    """


def main() -> None:
    _start_lightly(sys.argv[1:])
    if sys.stderr.isatty():
        _announce_compiling()
    try:
        isogloss(prog_name="isogloss")
    except IsoglossError as error:
        from isogloss_services.cli.terminal import spelt

        _fail(f"{spelt(error.message)} [{error.code}]")
    except OSError as error:
        place = f": {os.fsdecode(error.filename)!r}" if error.filename else ""
        _fail(f"{error.strerror or error}{place}.")
    finally:
        gc.freeze()  # or exiting would spend a tenth of a second collecting


def _start_lightly(words: list[str]) -> None:
    """Most of a short command's time is imports, so skip what is prepared only for describing."""
    gc.set_threshold(500_000)  # imports make many objects and no garbage
    gc.callbacks.append(lambda *_: gc.set_threshold(50_000))  # but the work after them does
    if not words or {"-h", "--help", "--version"} & set(words) or words[0] in ("serve", "worker"):
        return
    for unused in ("httpx._main", "pydantic.v1", "yaml"):  # each is imported only if it can be
        sys.modules.setdefault(unused, None)  # type: ignore[arg-type]
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from pydantic import BaseModel

    BaseModel.model_config["defer_build"] = True  # FastAPI's models of an OpenAPI document
    from isogloss.schemas.base import Options, Schema

    for base in (Schema, Options):  # reading a field's docstring means parsing its source
        base.model_config["use_attribute_docstrings"] = False


def _announce_compiling() -> None:
    import logging

    def announce(_: logging.LogRecord) -> bool:
        compiler.disabled = True
        print("Compiling. This takes a few seconds, the first time only.", file=sys.stderr)
        return False

    compiler = logging.getLogger("numba.core.byteflow")  # which speaks as each compilation starts
    compiler.setLevel(logging.DEBUG)
    compiler.addFilter(announce)


def _fail(message: str) -> None:
    from isogloss_services.cli.terminal import printable

    click.echo(f"Error: {printable(message)}", err=True)
    sys.exit(1)
