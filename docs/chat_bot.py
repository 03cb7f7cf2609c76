"""The heart of a chat bot. Each line read, such as `m1 !hit tam head 3`, is a message's id and its text."""

import os
import sys

import httpx

api = httpx.Client(
    base_url=f"{os.environ['SCARBOOK_URL']}/campaigns/{os.environ['SCARBOOK_CAMPAIGN']}",
    headers={"Authorization": f"Bearer {os.environ['SCARBOOK_TOKEN']}"},
)


def reply_to(message_id: str, text: str) -> str:
    entry: dict[str, str]
    match text.split():
        case ["!hit", character, location, damage]:
            entry = {"kind": "hit", "character": character, "location": location, "damage": damage, "dice": "auto"}
        case ["!undo", number]:
            entry = {"kind": "void", "target": number}
        case _:
            return "Say !hit WHO WHERE DAMAGE, or !undo NUMBER."
    # A chat service may deliver a message twice. With its id as the key, it is recorded once.
    reply = api.post("/entries", json=entry, headers={"Idempotency-Key": message_id})
    return "#{number} {text}".format(**reply.json()["entries"][0]) if reply.is_success else str(reply.json()["detail"])


for line in sys.stdin:
    message_id, _, text = line.partition(" ")
    print(reply_to(message_id, text))
