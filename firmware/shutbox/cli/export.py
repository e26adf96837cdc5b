"""`shutbox export`."""

from pathlib import Path

import click

from shutbox.cli import data
from shutbox.cli.options import Mistake, Options, shared_options
from shutbox.cli.output_file import output, separator_option
from shutbox.storage import backups, export
from shutbox.storage.results import shown


@click.command("export")
@click.argument("file", type=Path, required=False)
@click.option(
    "--format",
    "kind",
    type=click.Choice(["csv", "json"], case_sensitive=False),
    help="The default follows FILE's name, or else is csv.",
)
@click.option("--results", is_flag=True, help="One row for each player of each game.")
@separator_option
@shared_options
def command(
    options: Options, file: Path | None, kind: str | None, results: bool, separator: str | None
) -> None:
    """Write every roll and move of every game, to FILE or to standard output."""
    kind = kind or ("json" if file and file.suffix.lower() == ".json" else "csv")
    if separator and kind == "json":
        raise Mistake("--separator is for CSV; leave it out, or choose --format csv")
    separator = separator or ","
    options.checked_flags()
    if file and (file.suffix.lower() == ".db" or file.name in backups.FILES or file.is_dir()):
        raise Mistake(f"cannot export to {file}; name a .csv or .json file")
    with output(file, kind) as out, data.opened_history(options) as contents:
        counting = contents.counting(contents.scoreboard())
        games = shown(contents.entries(), counting)
        if kind == "json":
            export.as_json(export.result_rows(games) if results else export.whole_games(games), out)
        elif results:
            export.as_csv(export.result_rows(games), export.RESULT_COLUMNS, separator, out)
        else:
            columns = (*export.COLUMNS, "struck") if counting.struck else export.COLUMNS
            export.as_csv(export.step_rows(games), columns, separator, out)
