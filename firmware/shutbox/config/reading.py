"""From a file or a flag to a list of settings whose keys are known."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from shutbox.config.errors import ConfigError, nearest, spelled
from shutbox.config.schema import READERS
from shutbox.text_file import decoded

LARGEST_FILE = 64 * 1024

# Strings and comments come first, so that nothing inside them is touched.
_TYPED = re.compile(
    r"""(?P<kept>"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\#[^\n]*)
      | [“”„«"]\s?(?P<double>[^“”»"\n]*?)\s?[“”»"]
      | [‘’](?P<single>[^‘’"\n]*)[‘’]
      | (?P<word>\b(?:true|false|0x[\da-f]+)\b)
      | (?P<space>[\u00a0\u202f\u200b])""",
    re.VERBOSE | re.IGNORECASE,
)


class Setting(NamedTuple):
    section: str
    key: str
    value: object
    source: str

    def cleaned(self) -> Any:
        try:
            return READERS[self.section][self.key](self.value)
        except ValueError as error:
            raise self.refused(str(error)) from None

    def refused(self, reason: str) -> ConfigError:
        said = f"{self.section}.{self.key} = {spelled(self.value)}"
        return ConfigError(self.source, f"{said}: {reason}")


def read_text(path: Path) -> str:
    """A config file as clean TOML."""
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        raise ConfigError(str(path), "no such file; check the path") from None
    except PermissionError:
        raise ConfigError(str(path), "not allowed to read it; try with sudo") from None
    except OSError as error:
        raise ConfigError(str(path), f"cannot be read: {error.strerror}") from None
    if len(raw) > LARGEST_FILE:
        raise ConfigError(str(path), "larger than 64 KiB; is it the right file?")
    return _as_toml(decoded(raw))


def from_file(path: Path) -> Iterator[Setting]:
    text = read_text(path)
    try:
        document = _parsed(text)
    except (ValueError, RecursionError) as error:
        raise ConfigError(str(path), _syntax_problem(error, text)) from None
    seen = set()
    for setting in _flattened(document, str(path)):
        if setting[:2] in seen:
            raise setting.refused("this key is set twice; keep one")
        seen.add(setting[:2])
        yield setting


def from_flag(assignment: str, source: str = "--set") -> Setting:
    """Read `section.key=value`, where the value is TOML or a bare word."""
    name, equals, text = assignment.partition("=")
    if not equals:
        raise ConfigError(source, f"{spelled(assignment)} has no value; write section.key=value")
    try:
        (value,) = _parsed(f"value = {_as_toml(text)}").values()
    except (ValueError, RecursionError):
        value = text
    section, _, key = name.rpartition(".")
    return _known(section, key, value, source)


def key_name(typed: str) -> str:
    return typed.strip().lower().replace("-", "_")


def _parsed(text: str) -> dict[str, Any]:
    document = tomllib.loads(text)
    # A number of thousands of digits would otherwise raise later, in whatever first prints it.
    repr(document)
    return document


def _as_toml(text: str) -> str:
    """Undo what phones do: curly quotes, hard spaces and a capital on True."""

    def mended(found: re.Match[str]) -> str:
        kind = found.lastgroup
        if kind in ("double", "single"):
            return f'"{found[kind]}"'
        return {"word": found[0].lower(), "space": " "}.get(kind or "", found[0])

    return _TYPED.sub(mended, text)


def _flattened(document: Mapping[str, object], source: str) -> Iterator[Setting]:
    for section, table in document.items():
        if not isinstance(table, dict):
            yield _known("", section, table, source)
        elif not table and key_name(section) not in READERS:
            guess = nearest(key_name(section), READERS)
            raise ConfigError(
                source, f"unknown section {spelled(section)}; did you mean [{guess}]?"
            )
        else:
            yield from (_known(section, key, value, source) for key, value in table.items())


def _known(section: str, key: str, value: object, source: str) -> Setting:
    section, key = key_name(section), key_name(key)
    if key in READERS.get(section, ()):
        return Setting(section, key, value, source)
    every = [f"{name}.{one}" for name, keys in READERS.items() for one in keys]
    same_key = [name for name in every if name.endswith(f".{key}")]
    guess = same_key[0] if same_key else nearest(f"{section}.{key}", every)
    if guess == "game.levers" and isinstance(value, list):
        guess = "pins.levers"
    said = spelled(f"{section}.{key}".lstrip("."))[1:].removesuffix('"')
    raise ConfigError(source, f"unknown key {said} = {spelled(value)}; did you mean {guess}?")


def _syntax_problem(error: Exception, text: str) -> str:
    lines = text.rstrip("\n").split("\n")
    found = re.fullmatch(r"(.*) \(at (?:line (\d+).*|end of document)\)", str(error), re.DOTALL)
    if not found:
        return "not valid TOML: a value is too long or too deeply nested"
    number = min(int(found[2] or len(lines)), len(lines))
    line = "".join(c if c.isprintable() else " " for c in lines[number - 1]).strip()[:60]
    advice = "; words need quotes" if found[1] == "Invalid value" else ""
    return f"line {number} is not valid TOML ({found[1].lower()}{advice}): {line}"
