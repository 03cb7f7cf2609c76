"""The rulesets a campaign can play. Adding one adds a line here and one in projections/views.py."""

from typing import Any

from scarbook.domain.health_pool.ruleset import HealthPool
from scarbook.domain.hit_locations.ruleset import HitLocations
from scarbook.domain.ruleset import Ruleset

RULESETS: dict[str, Ruleset[Any, Any]] = {ruleset.name: ruleset for ruleset in (HitLocations(), HealthPool())}
DEFAULT_RULESET = HitLocations.name
