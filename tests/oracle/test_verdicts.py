"""Holds the verdicts of the binary named by $CUFIX to what generated programs do when they run.

CUFIX_ORACLE_SEEDS is a number of seeds, or FIRST-LAST. With -s, pytest prints the counts.
"""

import os
from dataclasses import replace
from pathlib import Path

import pytest
from experiment import Experiment
from migration import run_cufix
from promises import PROMISES, STRICT_PROMISES
from score import Score

DEFAULT_SEED_COUNT = 48

# For every ten seeds.
FEWEST_SITES = {
    "unreported": 10,
    "unreported_and_read_after_another_site": 1,
    "warning": 5,
    "fatal": 5,
    "with_a_handler_that_lived": 10,
    "fixed_with_a_handler_that_lived": 5,
}
FEWEST_STRICT_SITES = {"unreported": 3, "warning": 5, "fatal": 3, "with_a_handler_that_lived": 5}


@pytest.fixture(scope="module")
def binary():
    if "CUFIX" not in os.environ:
        pytest.exit("set CUFIX to the binary to test, such as build/cufix")
    return Path(os.environ["CUFIX"]).resolve()


@pytest.fixture(scope="module")
def seeds():
    first, _, last = os.environ.get("CUFIX_ORACLE_SEEDS", str(DEFAULT_SEED_COUNT)).rpartition("-")
    chosen = range(int(first or 1), int(last) + 1)
    assert chosen, "CUFIX_ORACLE_SEEDS names no seed"
    return chosen


@pytest.fixture(scope="module")
def strict_seeds(seeds):
    """The first third, to save time."""
    return seeds[: (len(seeds) + 2) // 3]


@pytest.fixture(scope="module")
def score(binary, seeds, tmp_path_factory):
    score = Score(Experiment(binary, [], tmp_path_factory.mktemp("plain")), PROMISES, seeds)
    print(f"\n{len(seeds)} seeds:\n{score.summary()}")
    return score


@pytest.fixture(scope="module")
def strict_score(binary, strict_seeds, tmp_path_factory):
    if "--strict" not in run_cufix(binary, "--help"):
        pytest.skip("this binary's --help does not offer --strict")

    folder = tmp_path_factory.mktemp("strict")
    score = Score(Experiment(binary, ["--strict"], folder), STRICT_PROMISES, strict_seeds)
    print(f"\n{len(strict_seeds)} seeds with --strict:\n{score.summary()}")
    return score


@pytest.fixture
def _enough_seeds(seeds):
    if len(seeds) < DEFAULT_SEED_COUNT:
        pytest.skip(f"fewer than {DEFAULT_SEED_COUNT} seeds need not hold every kind of site")


@pytest.mark.parametrize("promise", PROMISES)
def test_promise(score, promise):
    if score.broken[promise]:
        pytest.fail(score.complaint(promise), pytrace=False)


@pytest.mark.usefixtures("_enough_seeds")
@pytest.mark.parametrize("kind", FEWEST_SITES)
def test_enough_sites(score, seeds, kind):
    count = len(score.sites[kind])
    assert count >= FEWEST_SITES[kind] * len(seeds) // 10


def with_wrong_verdicts(migration):
    """Nothing is reported, and each wrapper ends the program."""
    files = {
        name: text.replace("CUFIX_WARN", "CUFIX_CHECK").replace("_WARN(", "(")
        for name, text in migration.fixed_files.items()
    }
    return replace(migration, fixed_files=files, reported_sites=set())


@pytest.mark.usefixtures("_enough_seeds")
def test_wrong_verdicts_are_caught(binary, seeds, score, tmp_path):
    wrong = Score(Experiment(binary, [], tmp_path, with_wrong_verdicts), PROMISES, seeds[:8])
    for promise in ("an_unreported_failure_is_noticed", "a_handler_that_lived_still_runs"):
        assert wrong.broken[promise].keys() - score.broken[promise].keys(), promise


@pytest.mark.parametrize("promise", STRICT_PROMISES)
def test_strict_promise(strict_score, promise):
    if strict_score.broken[promise]:
        pytest.fail(strict_score.complaint(promise), pytrace=False)


@pytest.mark.usefixtures("_enough_seeds")
@pytest.mark.parametrize("kind", FEWEST_STRICT_SITES)
def test_enough_strict_sites(strict_score, strict_seeds, kind):
    count = len(strict_score.sites[kind])
    assert count >= FEWEST_STRICT_SITES[kind] * len(strict_seeds) // 10
