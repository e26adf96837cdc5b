"""The `shutbox` command. Each subcommand is a module here that defines `command`."""

import gc
from importlib import import_module

import click

COMMANDS = ("run", "sim", "odds", "stats", "export", "backup", "doctor", "learn", "config")


class _Commands(click.Group):
    """Imports only the command that is asked for: a Pi Zero pays for every module."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        # Modules are never garbage. Keeping the collector off them speeds the start, and shortens
        # its later pauses in the loop that reads the pins.
        gc.disable()
        try:
            command: click.Command = import_module(f"shutbox.cli.{cmd_name}").command
        finally:
            gc.freeze()
            gc.enable()
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="shutbox")
def main() -> None:
    """Shut the Box, on a Raspberry Pi or in a simulator. New here? Try `shutbox sim`."""
