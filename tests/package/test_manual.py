"""The binary, --help, the installed man page and the completions agree with the settings page."""

import re

import pytest
from cli.cases import ROOT

OPTION = re.compile(r"(?<![\w-])(?:--[a-z][a-z-]*|-[a-z]\b)")
RULES = {page.stem for page in ROOT.glob("docs/rules/*.md")}
SETTINGS_PAGE = (ROOT / "docs/settings.md").read_text()


def first_column(heading):
    """The code in the first column of the page's first table that starts with this heading."""
    table = SETTINGS_PAGE.split(f"\n| {heading} |", 1)[1].split("\n\n", 1)[0]
    cells = re.findall(r"^\| ([^|]*)", table, re.MULTILINE)
    return re.findall(r"`([^`]+)`", " ".join(cells))


USES = first_column("Command")
COMMANDS = {use.split()[1] for use in USES if " -" not in use[:7]}
OPTIONS = set(OPTION.findall(" ".join(USES + first_column("Option"))))
FORMATS = set(first_column("Format")) - {"--diff"}
KEYS = set(first_column("Key"))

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
def man(prefix):
    """The sections of the man page, by their titles."""
    page = (prefix / "share/man/man1/cufix.1").read_text().replace("\\-", "-")
    return dict(section.split("\n", 1) for section in page.split("\n.SH ")[1:])


def tags(section):
    return re.findall(r"^\.TP\n(.*)", section, re.MULTILINE)


def valid_words(project, *arguments):
    """The words that cufix lists when it meets a wrong one."""
    complaint = project.run(*arguments, status=2).stderr
    return set(re.search(r"\(valid: (.*)\)", complaint)[1].split(", "))


@pytest.fixture(params=["bash", "zsh"])
def offered(request, project, prefix):
    """The words that the shell offers for the last of the words given."""
    script = {"bash": BASH, "zsh": ZSH}[request.param]

    def complete(*words):
        done = project.command(request.param, "-c", script, "test", prefix, *words)
        return set(re.findall(r"[\w-]+", done.stdout))

    return complete


def test_the_binary_takes_what_the_page_names(project):
    assert valid_words(project, "wrong") == COMMANDS | {"help"}
    assert valid_words(project, "check", "--output-format=wrong") == FORMATS
    assert valid_words(project, "check", "--select=wrong") == RULES
    assert [each for each in OPTIONS if "unknown" in project.run("check", each).stderr] == []

    project.write("a.cu", "")
    project.write(".cufix.yaml", "wrong: 1")
    assert valid_words(project, "check") == KEYS
    project.write(".cufix.yaml", "macros: {wrong: 1}")
    assert valid_words(project, "check") == set(first_column("Under `macros`"))


def test_help_agrees_with_the_page(project):
    text = project.run("--help", status=0).stdout
    assert set(OPTION.findall(text)) == OPTIONS
    assert set(re.findall(r"^  cufix (\w+)", text, re.MULTILINE)) == COMMANDS

    formats = re.search(r"--output-format FORMAT(.*?)\n  --", text, re.DOTALL)[1]
    assert set(re.findall(r"\w+", formats)) - {"default", "or"} == FORMATS


def test_the_man_page_agrees_with_the_page(man):
    options = " ".join(tags(man["OPTIONS"]))
    assert set(OPTION.findall(options)) == OPTIONS
    assert set(re.search(r'--output-format " (.*?)"', options)[1].split("|")) == FORMATS

    assert {re.search(r"[a-z]{2,}", tag)[0] for tag in tags(man["COMMANDS"])} == COMMANDS
    assert set(re.findall(r"^\.BR? (\w+-[\w-]+)", man["COMMANDS"], re.MULTILINE)) == RULES
    assert {tag.split()[1] for tag in tags(man["SETTINGS"])} == KEYS


def test_every_option_is_completed_and_no_other(offered):
    words = offered("check", "-") | offered("fix", "-") | offered("-")
    assert {word for word in words if OPTION.fullmatch(word)} == OPTIONS


def test_commands_rules_and_values_are_completed(offered, repo):
    repo.commit()
    assert offered("") >= COMMANDS
    assert offered("explain", "") >= RULES > set()
    assert offered("check", "--select", "") >= RULES
    assert "unread-status" in offered("fix", "--ignore", "not-analysed,un")
    assert offered("check", "--output-format", "") >= FORMATS
    assert offered("fix", "--on-error", "") >= {"exit", "warn", "throw"}
    assert "main" in offered("check", "--since", "")
