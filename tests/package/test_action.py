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
def action(repo, checkout, tmp_path):
    """Run the action with the inputs given; its build is kept from one test to the next."""
    path_file = checkout.parent / "path"
    runner = {
        "GITHUB_ACTION_PATH": str(checkout),
        "GITHUB_PATH": str(path_file),
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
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


def test_the_job_summary_gets_the_page_of_what_is_left(repo, action, tmp_path):
    repo.write("start.cu", UNCHECKED)
    summary = tmp_path / "summary"
    action({"summary": "false"}, status=1)
    assert not summary.exists()

    assert "## cufix" not in action({}, status=1).stdout
    assert "| `start.cu:4` | unchecked-call |" in summary.read_text()
    action({"command": "fix"}, status=0)
    assert summary.read_text().count("## cufix") == 2
    assert "100% of calls and launches are checked" in summary.read_text()


def test_a_baseline_and_a_choice_of_rules_are_passed_on(repo, action):
    repo.write("start.cu", UNCHECKED)
    repo.run("check", "--write-baseline=a b", "--select=unchecked-call", status=0)
    action({"baseline": "a b"}, status=1)
    action({"baseline": "a b", "ignore": "unread-status, unchecked-launch"}, status=0)
    action({"select": "unread-status"}, status=0)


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


def code_quality(repo, variables, status):
    """Run the GitLab job. Returns the paths in its report, by fingerprint."""
    job = recipe("gitlab-ci.yml")["cufix-check"]
    shell(repo, "\n".join(job["script"]), variables, status=status)
    report = json.loads(repo.read(job["artifacts"]["reports"]["codequality"]))
    return {issue["fingerprint"]: issue["location"]["path"] for issue in report}


def test_the_gitlab_reports_of_both_branches_differ_by_the_new_findings(repo, branch):
    rules = recipe("gitlab-ci.yml")["cufix-check"]["rules"]
    assert {"if": "$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH"} in rules

    head = code_quality(repo, branch, status=1)
    repo.git("switch", "--quiet", "main")
    base = code_quality(repo, {"PATH": branch["PATH"]}, status=0)
    assert base.keys() < head.keys()
    assert [head[each] for each in head.keys() - base.keys()] == ["new.cu"] * 2

    repo.write("binary.cu", "\0" + UNCHECKED)
    code_quality(repo, {"PATH": branch["PATH"]}, status=1)


def test_the_gitlab_job_patches_the_new_lines(repo, branch):
    jobs = recipe("gitlab-ci.yml")
    shell(repo, "\n".join(jobs["cufix-fix"]["script"]), branch, status=1)
    repo.git("apply", *jobs["cufix-fix"]["artifacts"]["paths"])
    assert WRAPPED in repo.read("new.cu")
    assert repo.read("old.cu") == UNCHECKED
