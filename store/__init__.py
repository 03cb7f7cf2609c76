"""The event store, and the Python library's front door: see docs/engineer/library.md."""

from scarbook.store.campaign import Campaign
from scarbook.store.installation import Scarbook

__all__ = ["Campaign", "Scarbook"]
