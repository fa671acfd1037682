"""Turns away what does not come from this machine's own page or programs."""

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from inarow.web.files import static_file

MOST_ADDRESS_BYTES = 8192

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def refusal(status: int, message: str) -> Response:
    return JSONResponse({"error": message}, status)


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (_objection(Request(scope)) or self._app)(scope, receive, send_with_headers)


def _objection(request: Request) -> Response | None:
    headers = request.headers
    path = request.scope["path"]
    query = request.scope["query_string"]
    name, _, port = headers.get("host", "").lower().partition(":")
    if name not in ("127.0.0.1", "localhost") or not (port or "80").isdigit():
        return refusal(400, "the Host header must be 127.0.0.1 or localhost")
    if len(path) + len(query) > MOST_ADDRESS_BYTES:
        return refusal(414, f"the address is too long: over {MOST_ADDRESS_BYTES:,} bytes")
    if headers.get("content-length", "0") != "0" or "transfer-encoding" in headers:
        return refusal(413, "a request takes no body")
    if _is_from_elsewhere(request):
        if path != "/":
            return refusal(403, "another site's page may not use this server")
        if query:  # a link can ask for a large solve, so it takes a click of the user's own
            return static_file("confirm.html", Vary="*")
    return None


def _is_from_elsewhere(request: Request) -> bool:
    """Browsers say where a request comes from. Other programs say nothing, and are let in."""
    headers = request.headers
    origin = headers.get("origin") or headers.get("referer")
    own = f"http://{headers['host']}/"
    return headers.get("sec-fetch-site", "none") not in ("none", "same-origin") or (
        origin is not None and not f"{origin}/".startswith(own)
    )
