"""Who is told what. Every projection reads characters, events and users' text through an audience."""

from scarbook.projections.audience.audiences import GM, Audience, Players
from scarbook.projections.audience.secrets import Secrets

__all__ = ["GM", "Audience", "Players", "Secrets"]
