"""The server-sent events that static/js/stream.js reads."""

import json
from typing import Any

HEARTBEAT_SECONDS = 15
HEADERS = {
    "Content-Type": "text/event-stream; charset=utf-8",
    "Cache-Control": "no-store, no-transform",
    # Tells nginx not to buffer.
    "X-Accel-Buffering": "no",
}


def event(name: str, **data: Any) -> bytes:
    # JSON escapes line breaks, so no text can end the event or start another.
    return f"event: {name}\ndata: {json.dumps(data, ensure_ascii=False)}\n\n".encode()


HEARTBEAT = event("heartbeat")
PRESENCE = event("news", signals=["presence"])
