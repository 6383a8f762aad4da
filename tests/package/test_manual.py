"""The installed man page and shell completions offer all that --help does."""

import re

import pytest
from cli.cases import ROOT

OPTION = re.compile(r"(?<![\w-])(?:--[a-z][a-z-]*|-[a-z]\b)")
RULES = {page.stem for page in ROOT.glob("docs/rules/*.md")}
COMMANDS = {"check", "fix", "init", "explain", "header"}

BASH = """
source "$1/share/bash-completion/completions/cufix"
shift
COMP_WORDS=(cufix "$@") COMP_CWORD=$#
_cufix
echo "${COMPREPLY[@]}"
"""

# Completion needs a terminal. Tab lists what could follow, and ~ clears the line. Control keys
# would not do: the terminal acts on those that come before the line editor is ready.
ZSH = r"""
zmodload zsh/zpty
zpty shell "TERM=dumb zsh -f -i"
zpty -w shell "fpath=($1/share/zsh/site-functions \$fpath); autoload compinit; compinit -D -u"
zpty -w shell "bindkey -e; bindkey '^I' list-choices; bindkey '~' kill-whole-line"
zpty -w shell "LISTMAX=999; PS1=; echo READY\$((1 + 1))"
zpty -r shell line '*READY2*'
shift
zpty -w shell "cufix $*"$'\t~exit'
zpty -r shell
"""


@pytest.fixture
def options(project):
    found = set(OPTION.findall(project.run("--help", status=0).stdout))
    assert "--output-format" in found
    return found


@pytest.fixture(params=["bash", "zsh"])
def offered(request, project, prefix):
    """The words that the shell offers for the last of the words given."""
    script = {"bash": BASH, "zsh": ZSH}[request.param]

    def complete(*words):
        done = project.command(request.param, "-c", script, "test", prefix, *words)
        return set(re.findall(r"[\w-]+", done.stdout))

    return complete


def test_the_man_page_has_every_option_and_rule(prefix, options):
    page = (prefix / "share/man/man1/cufix.1").read_text().replace("\\-", "-")
    entries = " ".join(re.findall(r"^\.TP\n(.*)", page, re.MULTILINE))
    assert set(OPTION.findall(entries)) == options
    assert {rule for rule in RULES if rule not in page} == set()


def test_every_option_is_completed(offered, options):
    assert options - offered("fix", "-") - offered("-") == set()


def test_commands_rules_and_values_are_completed(offered, repo):
    repo.commit()
    assert offered("") >= COMMANDS
    assert offered("explain", "") >= RULES > set()
    assert offered("check", "--output-format", "") >= {"text", "json", "sarif", "github", "gitlab"}
    assert offered("fix", "--on-error", "") >= {"exit", "warn", "throw"}
    assert "main" in offered("check", "--since", "")
