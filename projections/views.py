"""How each ruleset is shown."""

from typing import Any

from scarbook.projections.health_pool.view import PoolView
from scarbook.projections.hit_locations.view import LocationsView
from scarbook.projections.view import View

VIEWS: dict[str, View[Any]] = {"hit-locations": LocationsView(), "health-pool": PoolView()}
