"""The steps of action.yml and the commands of the recipes, run as a CI runner would run them."""

import json
import os
import re

import pytest
import yaml
from cli.cases import ROOT
from sample import UNCHECKED, WRAPPED

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
RECIPES = ROOT / "docs/recipes"


def recipe(name):
    return yaml.safe_load((RECIPES / name).read_text())


def shell(repo, script, env, status=None):
    return repo.command("bash", "-e", "-o", "pipefail", "-c", script, env=env, status=status)


@pytest.fixture
def action(repo, checkout):
    """Run the action with the inputs given; its build is kept from one test to the next."""
    path_file = checkout.parent / "path"
    runner = {
        "GITHUB_ACTION_PATH": str(checkout),
        "GITHUB_PATH": str(path_file),
        "RUNNER_TEMP": str(checkout.parent / "runner"),
    }

    def run(inputs, status):
        values = {name: about["default"] for name, about in ACTION["inputs"].items()} | inputs
        build, step = ACTION["runs"]["steps"]
        path_file.write_text("")
        shell(repo, build["run"], runner, status=0)
        env = {
            name: values[re.fullmatch(r"\$\{\{ inputs\.(\S+) \}\}", expression)[1]]
            for name, expression in step["env"].items()
        }
        env["PATH"] = f"{path_file.read_text().strip()}:{os.environ['PATH']}"
        return shell(repo, step["run"], runner | env, status=status)

    return run


@pytest.fixture
def branch(repo, binary, tmp_path):
    """A branch that adds new.cu to a main with old.cu, and the variables that a runner sets."""
    repo.write("old.cu", UNCHECKED)
    repo.commit()
    repo.git("init", "--quiet", "--bare", tmp_path / "origin")
    repo.git("remote", "add", "origin", tmp_path / "origin")
    repo.git("switch", "--quiet", "--create", "work")
    repo.write("new.cu", UNCHECKED)
    repo.commit()
    repo.git("push", "--quiet", "--set-upstream", "origin", "main", "work")
    return {
        "PATH": f"{binary.parent}:{os.environ['PATH']}",
        "GITHUB_BASE_REF": "main",
        "CI_MERGE_REQUEST_DIFF_BASE_SHA": repo.git("rev-parse", "main").strip(),
    }


def test_by_default_it_annotates_and_fails(repo, action):
    repo.write("start.cu", UNCHECKED)
    assert re.match(r"::\w+ .*file=start\.cu,line=4", action({}, status=1).stdout)


def test_a_report_can_go_to_a_file_without_failing(repo, action):
    repo.write("start.cu", UNCHECKED)
    action({"output-format": "sarif", "output-file": "a b", "fail-on-findings": "false"}, status=0)
    assert len(json.loads(repo.read("a b"))["runs"][0]["results"]) == 2


def test_an_error_always_fails(action):
    action({"paths": "missing.cu", "fail-on-findings": "false"}, status=2)
    assert "check or fix" in action({"command": "header"}, status=2).stderr


def test_paths_are_taken_as_they_are_spelled(repo, action):
    names = ["$(echo a) b.cu", "-p.cu"]
    for name in [*names, "other.cu"]:
        repo.write(name, UNCHECKED)
    done = action({"paths": "\n".join(names) + "\n", "output-format": "json"}, status=1)
    assert {os.path.basename(finding["path"]) for finding in json.loads(done.stdout)} == set(names)


def test_no_script_holds_an_expression():
    steps = list(ACTION["runs"]["steps"])
    for path in RECIPES.glob("github-*.yml"):
        steps += [step for job in recipe(path)["jobs"].values() for step in job["steps"]]
    assert [step for step in steps if "${{" in step.get("run", "")] == []


def test_the_github_recipe_pushes_the_fix_with_its_header(repo, action, branch):
    action({"command": "fix", "since": "origin/main"}, status=0)
    scripts = [s["run"] for s in recipe("github-fix.yml")["jobs"]["fix"]["steps"] if "run" in s]
    for script in scripts * 2:  # the second time there is nothing to push
        shell(repo, script, branch, status=0)
    assert repo.git("diff", "--name-only", "origin/work~", "origin/work") == "cufix.h\nnew.cu\n"
    assert WRAPPED in repo.git("show", "origin/work:new.cu")


def test_the_gitlab_jobs_report_and_patch_the_new_lines(repo, branch):
    jobs = recipe("gitlab-ci.yml")
    shell(repo, "\n".join(jobs["cufix-check"]["script"]), branch, status=1)
    report = json.loads(repo.read(jobs["cufix-check"]["artifacts"]["reports"]["codequality"]))
    assert [issue["location"]["path"] for issue in report] == ["new.cu"] * 2

    shell(repo, "\n".join(jobs["cufix-fix"]["script"]), branch, status=1)
    repo.git("apply", *jobs["cufix-fix"]["artifacts"]["paths"])
    assert WRAPPED in repo.read("new.cu")
    assert repo.read("old.cu") == UNCHECKED
