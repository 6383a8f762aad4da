"""`exclude` leaves out what git would ignore, on generated trees."""

import json
import random

import pytest
from samples import BARE, paths, write_all

# A folder may be named like a source, and a source like a folder.
FOLDERS = ["src", "build", "build-2", "gen", "a", "a.cu.d", "x y"]
FILES = ["a.cu", "b.cuh", "builder.cu", "gen.cu", "src.h", "x y.cu"]
WILDCARDS = [
    "*",
    "**",
    "**",
    "***",
    "build*",
    "*.cu",
    "*.cu?",
    "?",
    "[a-c]*",
    "[!b]*",
    "g**u",
    "*y*",
]


def generated_tree(chance):
    return {
        "/".join([*chance.choices(FOLDERS, k=chance.randrange(4)), chance.choice(FILES)])
        for _ in range(40)
    }


def generated_pattern(chance, tree):
    """Some names of a real path, of which about half become wildcards."""
    names = chance.choice(tree).split("/")
    first = chance.choice([0, chance.randrange(len(names))])
    names = names[first : chance.randint(first + 1, len(names))]
    names = [chance.choice([name, chance.choice(WILDCARDS)]) for name in names]
    return chance.choice(["", "", "/", "**/"]) + "/".join(names) + chance.choice(["", "/", "/**"])


@pytest.mark.parametrize("seed", range(3))
def test_a_pattern_means_what_it_means_to_git(repo, seed):
    chance = random.Random(seed)
    tree = sorted(generated_tree(chance))
    patterns = [generated_pattern(chance, tree) for _ in range(40)]

    # Each pattern has a copy of the tree, so that one run of each program judges them all.
    for number, pattern in enumerate(patterns):
        write_all(repo, *(f"{number}/{name}" for name in tree))
        repo.write(f"{number}/.cufix.yaml", json.dumps({"exclude": [pattern]}))
    found = paths(repo)

    for number, pattern in enumerate(patterns):
        repo.write(f"{number}/.gitignore", pattern + "\n")
    kept = repo.git("ls-files", "-z", "--others", "--exclude-standard", "*.cu", "*.cuh", "*.h")
    kept = set(kept.split("\0")[:-1])

    differences = [(patterns[int(name.split("/")[0])], name) for name in kept ^ set(found)]
    assert differences == []
    assert len(tree) < len(kept) < len(tree) * (len(patterns) - 1)


@pytest.mark.parametrize("pattern", ["build*/", "src/*/**"])
def test_a_pattern_for_folders_takes_no_file(project, pattern):
    write_all(project, "src/builder.cu", "src/build/a.cu")
    assert paths(project, "--exclude", pattern) == ["src/builder.cu"]
    assert paths(project, "src/builder.cu", "--exclude", pattern) == ["src/builder.cu"]


def test_a_pattern_from_the_root_may_be_spelled_like_the_way_to_it(project):
    top = project.root.parts[1]
    project.write(f"{top}/a.cu", BARE)
    project.write("b.cu", BARE)
    assert paths(project, "--exclude", f"/{top}") == ["b.cu"]
    assert paths(project, "--exclude", "/*/") == ["b.cu"]
    assert paths(project, "--exclude", project / top) == ["b.cu"]
