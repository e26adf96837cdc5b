"""`shutbox export`."""

import io
import sys
from pathlib import Path

import click

from shutbox.cli import data
from shutbox.cli.options import Mistake, Options, shared_options
from shutbox.storage import export, history


@click.command("export")
@click.argument("file", type=Path, required=False)
@click.option(
    "--format",
    "kind",
    type=click.Choice(["csv", "json"], case_sensitive=False),
    help="The default follows FILE's name, or else is csv.",
)
@shared_options
def command(options: Options, file: Path | None, kind: str | None) -> None:
    """Write every roll and move of every game, to FILE or to standard output."""
    kind = kind or ("json" if file and file.suffix.lower() == ".json" else "csv")
    write = export.as_json if kind == "json" else export.as_csv
    if file and file.suffix.lower() == ".db":
        raise Mistake(f"{file} looks like a database; export to a .csv or .json file")
    with data.opened_history(options) as database:
        if not file or str(file) == "-":
            out = io.TextIOWrapper(sys.stdout.buffer, "utf-8", newline="")
            write(history.entries(database), out)
            out.detach()
            return
        # Without the byte-order mark, Excel garbles accented names.
        encoding = "utf-8-sig" if kind == "csv" else "utf-8"
        draft = file.with_name(f"{file.name}.part")
        try:
            with draft.open("w", encoding=encoding, newline="") as opened:
                write(history.entries(database), opened)
            draft.replace(file)
        except OSError as error:
            raise Mistake(f"cannot write {file}: {error.strerror}") from None
        finally:
            if draft.exists():
                draft.unlink()
