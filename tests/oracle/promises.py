"""What must be true of a trial. Nothing here knows how cufix reaches a verdict."""

from collections.abc import Callable
from dataclasses import dataclass

from executable import Trace
from experiment import DEFAULT_BUILDS, Trial


@dataclass(frozen=True)
class Promise:
    applies: Callable[[Trial], bool]
    holds: Callable[[Trial], bool]


def is_noticed(trace: Trace) -> bool:
    """A handler or cufix.h spoke up, or the run ended badly: then no result passes for good."""
    spoke_up = any(not event.startswith("pass") for event in trace.from_failure[1:])
    return spoke_up or trace.status != 0


def next_event(trace: Trace) -> str:
    """What happened first after the failure."""
    return "".join(trace.from_failure[1:2])


def nothing_failed(trial: Trial) -> bool:
    return not trial.before.from_failure


def unreported_site_failed(trial: Trial) -> bool:
    """A finding may stand at the site, or at an assertion that the failure comes to."""
    is_reported = (
        trial.scenario.site in trial.migration.reported_sites
        or trial.before.reads & trial.migration.reported_assertions
    )
    return trial.build in DEFAULT_BUILDS and not is_reported and not nothing_failed(trial)


def fixed_site_failed(trial: Trial) -> bool:
    return trial.scenario.site in trial.migration.fixed_sites and not nothing_failed(trial)


def handler_lived(trial: Trial) -> bool:
    """Something happened after a handler, or the program ended well."""
    before = trial.before
    return bool(before.handlers) and (before.status == 0 or before.handlers != before.events[-1:])


def handlers_still_run(trial: Trial) -> bool:
    return (
        trial.after.handlers == trial.before.handlers and trial.after.status == trial.before.status
    )


PROMISES = {
    "an_unreported_failure_is_noticed": Promise(
        unreported_site_failed, lambda trial: is_noticed(trial.before)
    ),
    "a_handler_that_lived_still_runs": Promise(handler_lived, handlers_still_run),
    "a_fixed_site_reports_its_failure": Promise(
        fixed_site_failed, lambda trial: next_event(trial.after) in ("error", "warning")
    ),
    "a_noticed_failure_stays_noticed": Promise(
        lambda trial: not nothing_failed(trial) and is_noticed(trial.before),
        lambda trial: is_noticed(trial.after),
    ),
    "a_run_without_failure_is_unchanged": Promise(
        nothing_failed, lambda trial: trial.after == trial.before
    ),
}

STRICT_PROMISES = {
    **PROMISES,
    "an_unreported_failure_is_noticed_before_the_next_site": Promise(
        unreported_site_failed, lambda trial: not next_event(trial.before).startswith("pass")
    ),
}

# The kinds of site without which the promises would hold for lack of cases.
KINDS: dict[str, Callable[[Trial], bool]] = {
    "unreported": unreported_site_failed,
    "unreported_and_read_after_another_site": lambda trial: (
        unreported_site_failed(trial)
        and next_event(trial.before).startswith("pass")
        and bool(trial.before.handlers)
    ),
    "warning": lambda trial: next_event(trial.after) == "warning",
    "fatal": lambda trial: next_event(trial.after) == "error" and trial.after.status != 0,
    "with_a_handler_that_lived": handler_lived,
    "fixed_with_a_handler_that_lived": lambda trial: (
        fixed_site_failed(trial) and handler_lived(trial)
    ),
}
