"""The `expect:` comments of a fixture, each on the line where a call or launch begins.

fix      reported as fixable, and wrapped in a form that exits or throws
warn     reported as fixable, and wrapped in a WARN form
wrap     fix or warn
spare    report or warn: the program must go on after a failure
report   reported as not fixable, and not wrapped
keep     neither reported nor wrapped, like every line without a mark
any      not judged
RULE     reported by that rule about wrong checks alone, and not wrapped
"""

import re

WRONG_CHECK_RULES = [
    "repeated-call",
    "wrong-library",
    "throw-in-destructor",
    "stale-error",
    "inverted-check",
    "endless-poll",
]
MARK = re.compile(
    rb"expect: (fix|warn|wrap|spare|report|keep|any|%s)\b" % "|".join(WRONG_CHECK_RULES).encode()
)
COMMENT = re.compile(rb"/\*.*?\*/|//.*")
FORMS = {
    "fatal": re.compile(rb"\bCUFIX_(CHECK|CHECK_IN|THROW|LAUNCH(ED)?(_THROW)?)\("),
    "warning": re.compile(rb"\bCUFIX_(WARN|WARN_IN|LAUNCH(ED)?_WARN)\("),
}
# What is reported on the line, and the forms that it gains.
MEANINGS = {
    "fix": ({"fixable"}, {"fatal"}),
    "warn": ({"fixable"}, {"warning"}),
    "report": ({"manual"}, set()),
    "keep": (set(), set()),
    **{rule: ({rule}, set()) for rule in WRONG_CHECK_RULES},
}
CHOICES = {"wrap": ["fix", "warn"], "spare": ["report", "warn"]}


def fixability(finding):
    return "fixable" if finding["fixable"] else "manual"


def outcome(finding):
    return finding["rule"] if finding["rule"] in WRONG_CHECK_RULES else fixability(finding)


def forms_gained(old_lines, new_lines):
    def count(form, lines):
        return sum(len(form.findall(COMMENT.sub(b"", line))) for line in lines)

    return {name for name, form in FORMS.items() if count(form, new_lines) > count(form, old_lines)}


def broken_marks(name, before, after, findings, own_macros):
    """Describe each line of one file that did not go as marked.

    With `own_macros` a fix may add none of cufix's forms; the snapshot shows what it wrote.
    """
    old_lines, new_lines = before.splitlines(), after.splitlines()
    marked_after = iter(filter(MARK.search, new_lines))  # a fix keeps comments, in their order
    for number, old in enumerate(old_lines, 1):
        found = MARK.search(old)
        mark = found[1].decode() if found else "keep"
        new = next(marked_after) if found else old
        if mark == "any":
            continue
        reported = {outcome(f) for f in findings if (f["path"], f["line"]) == (name, number)}
        gained = forms_gained([old], [new])
        if not any(
            reported == want_reported and (gained == want_gained or (own_macros and not gained))
            for want_reported, want_gained in map(MEANINGS.get, CHOICES.get(mark, [mark]))
        ):
            said = " and ".join(sorted(reported)) or "not reported"
            yield f"{name}:{number}: expected {mark}; it is {said} and reads {new.strip()!r}"

    def unmarked(lines):
        return [line for line in lines if not MARK.search(line)]

    if forms_gained(unmarked(old_lines), unmarked(new_lines)):
        yield f"{name}: a line without a mark was wrapped"
