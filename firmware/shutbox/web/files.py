"""A page's files, which are served as they are."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

_SHARED = Path(__file__).parent / "static"
# Not from `mimetypes`, which on Windows may call a script plain text, and so stop it running.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def file_route(folder: Path) -> Callable[[Request], Awaitable[Response]]:
    """Serves a page's own files and the shared ones, by `name`. No other path can be asked for."""
    paths = (*_SHARED.iterdir(), *folder.iterdir())
    files = {path.name: path for path in paths if path.suffix in _TYPES}

    async def route(asked: Request) -> Response:
        path = files.get(asked.path_params.get("name", "index.html"))
        if not path:
            return PlainTextResponse("Not found\n", 404)
        return Response(path.read_bytes(), media_type=_TYPES[path.suffix])

    return route
