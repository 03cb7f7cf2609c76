"""The event store, and the Python library's front door: see docs/library.md."""

from scarbook.store.book import Scarbook
from scarbook.store.campaign import Campaign

__all__ = ["Campaign", "Scarbook"]
