"""Checks that every ruleset must pass, for its author to run. docs/engineer/writing-a-ruleset.md shows how."""

from scarbook.conformance.deaths import check_death_reports
from scarbook.conformance.random_play import RandomPlay
from scarbook.conformance.secrecy import check_secrecy
from scarbook.conformance.simulation import check_corrections
from scarbook.conformance.violation import Violation

__all__ = ["RandomPlay", "Violation", "check_corrections", "check_death_reports", "check_secrecy"]
