"""The answers that routes give."""

from fastapi.responses import JSONResponse, Response

from scarbook.store.files.json_text import encode_in_pieces
from scarbook.store.persistence.mapper import encode


class Reply(JSONResponse):
    """Structs, as JSON."""

    def render(self, content: object) -> bytes:
        return encode(content)


class LongReply(Reply):
    """One that may be long. Make it in a thread."""

    def render(self, content: object) -> bytes:
        return encode_in_pieces(content)


class Markdown(Response):
    media_type = "text/markdown"
