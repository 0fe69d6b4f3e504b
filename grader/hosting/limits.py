"""How much one request, and one link, may ask of the server."""

import time
from collections import Counter

from starlette.exceptions import HTTPException
from starlette.requests import Request

LARGEST_REQUEST = 1_000_000
# A page that saves as fast as it can sends about 75.
REQUESTS_A_MINUTE = 300


class Allowance:
    """Requests are counted for each link, never for an address, which a whole class may share."""

    def __init__(self) -> None:
        self._since, self._used = time.monotonic(), Counter[str]()

    def _refresh(self) -> None:
        if time.monotonic() - self._since >= 60:
            self._since, self._used = time.monotonic(), Counter()

    def spend(self, token: str) -> None:
        self._refresh()
        self._used[token] += 1
        if self._used[token] > REQUESTS_A_MINUTE:
            raise HTTPException(429, headers={"Retry-After": "60"})

    def spend_as_unknown(self, token: str) -> None:
        """Links that are nobody's share one allowance, which locks no student out and takes no memory."""
        self._used.pop(token, None)
        self.spend("")


async def read_body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_REQUEST:
            raise HTTPException(413)
    return bytes(body)
