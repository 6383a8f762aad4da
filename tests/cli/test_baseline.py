"""A baseline: what it holds, how it is written and merged, and what a broken one gives."""

import random
import shutil

import pytest
from samples import AWKWARD_NAMES, BARE, BY_HAND, CLEAN, paths, write_all

SEVERAL_RULES = """\
void f(float **d) {
    cudaMalloc(d, 4);
    k<<<1, 1>>>(d);
}
void g(float **d) {
    cudaError_t e = cudaMalloc(d, 8);
    assert(cudaMemset(d, 0, 4) == cudaSuccess);
    int i; // cufix: ignore
}
void h() {
    cudaFree(0);
"""
STEPS = "void f() {\n    a();\n    cudaFree(p);\n    b();\n    cudaFree(p);\n}\n"


def write(project, *arguments, name="known", **options):
    return project.run("check", "--write-baseline", name, *arguments, **{"status": 0} | options)


def entries(project, name="known"):
    return [line for line in project.read(name).splitlines() if line and line[0] != "#"]


def files_in(project):
    return [entry.split()[0] for entry in entries(project)]


def new_lines(project, *arguments):
    return [finding["line"] for finding in project.findings("--baseline=known", *arguments)]


def test_it_holds_the_findings_of_every_rule(project):
    project.write("a.cu", SEVERAL_RULES)
    rules = sorted(finding["rule"] for finding in project.findings())
    assert len(set(rules)) >= 6

    done = write(project)
    assert done.stdout == ""
    assert f"wrote known, which holds {len(rules)} findings" in done.stderr
    assert [entry.split()[1] for entry in entries(project)] == rules

    project.write("a.cu", "// moved\n" + SEVERAL_RULES + "    int more;\n")
    done = project.run("check", "--baseline=known", status=0)
    assert "no new findings" in done.stderr
    assert f"holds {len(rules)} known findings" in done.stderr


def test_the_file_is_versioned_sorted_and_the_same_every_time(project):
    write_all(project, "z.cu", "a/b.cu", "a.cu")
    project.write("m.cu", "void f() { a(); cudaFree(p); a(); cudaFree(p); cudaFree(q); }\n")
    write(project, "-j1")
    write(project, "z.cu", "m.cu", name="pieces")
    write(project, "-j3", "a", "a.cu", name="pieces")

    assert project.read("known") == project.read("pieces")
    assert project.read("known").startswith("# cufix baseline 1\n")
    assert entries(project) == sorted(set(entries(project)))
    assert len(entries(project)) == 6


def test_version_1_stays_readable(project):
    entry = "a.cu unchecked-call f cudaMalloc 7b3bbd341adffb6d d24c"
    project.write("a.cu", BARE)
    project.write("known", f"# cufix baseline 1\n{entry}\n")
    project.run("check", "--baseline=known", status=0)


@pytest.mark.parametrize(
    "changed",
    [
        '\n\nint x;\nvoid f() {\n    cudaMemcpy(d, "a b", 4, kind);\n}\n',
        '\ufeffvoid f()\r\n{\r\n\tcudaMemcpy (\r\n\t\td,"a b",4, /* bytes */\r\n\t\tkind);\r\n}',
        'void f() { cudaMemcpy(d, // to\n "a "\n "b", \\\n 4, kind); }\n',
        'void renamed() { if (x) { cudaMemcpy(d, "a b", 4, kind); } }\n',
    ],
)
def test_it_survives_moves_and_reformatting(project, changed):
    project.write("a.cu", 'void f() { cudaMemcpy(d, "a b", 4, kind); }\n')
    write(project)
    project.write("a.cu", changed)
    assert "holds 1 known finding" in project.run("check", "--baseline=known", status=0).stderr


def test_other_arguments_and_other_files_are_new(project):
    project.write("a.cu", BARE)
    write(project)
    project.write("a.cu", BARE.replace("4", "8"))
    project.write("b.cu", BARE)
    assert paths(project, "--baseline=known") == ["a.cu", "b.cu"]


@pytest.mark.parametrize(
    ("changed", "line"),
    [
        ("void e() {\n    cudaFree(p);\n}\n" + STEPS, 2),
        (STEPS + "void g() {\n    cudaFree(p);\n}\n", 8),
        (STEPS.replace("{\n", "{\n    c();\n    cudaFree(p);\n"), 3),
        (STEPS.replace("    b();", "    c();\n    cudaFree(p);\n    b();"), 5),
        (STEPS.replace("}", "    cudaFree(p);\n}"), 6),
    ],
)
def test_a_second_copy_is_new_and_fix_changes_only_that(project, changed, line):
    project.write("a.cu", STEPS)
    write(project)
    project.write("a.cu", changed)
    assert new_lines(project) == [line]

    project.run("fix", "--baseline=known", status=0)
    lines = changed.splitlines()
    lines[line - 1] = "    CUFIX_WARN(cudaFree(p));"
    assert project.read("a.cu").splitlines()[-len(lines) :] == lines
    assert "Gone" not in project.run("check", "--baseline=known", status=0).stderr


def test_as_many_findings_are_new_as_copies_were_added(project):
    chance = random.Random(14)
    calls = ["cudaFree(p);", "cudaFree(q);", "k<<<1, 1>>>();"]
    old = {f"{n}.cu": chance.choices(calls, k=chance.randint(1, 8)) for n in range(30)}
    new = {name: chance.choices(calls, k=chance.randint(1, 8)) for name in old}

    def write_sources(statements):
        for name, each in statements.items():
            cut = chance.randint(0, len(each))
            bodies = "\n".join(each[:cut]), "\n".join(each[cut:])
            project.write(name, "void f() {{\n{}\n}}\nvoid g() {{\n{}\n}}\n".format(*bodies))

    write_sources(old)
    write(project)
    write_sources(new)
    found = paths(project, "--baseline=known")
    for name in old:
        added = sum(max(0, new[name].count(call) - old[name].count(call)) for call in calls)
        assert found.count(name) == added


def test_since_reports_a_new_copy_and_not_a_reformatted_line(repo):
    repo.write("a.cu", STEPS)
    write(repo)
    repo.commit()
    repo.write("a.cu", STEPS.replace("    cudaFree(p)", "\tcudaFree( p )"))
    assert len(repo.findings("--since=HEAD")) == 2
    assert new_lines(repo, "--since=HEAD") == []

    repo.write("a.cu", STEPS.replace("a();\n", "a();\n    cudaFree( p );\n"))
    assert new_lines(repo, "--since=HEAD") == [3]


def test_fix_leaves_what_it_holds_until_told_otherwise(repo):
    repo.write("a.cu", BARE)
    repo.write(".cufix.yaml", "baseline: ci/known\n")
    write(repo, name="ci/known")
    before = repo.files()

    repo.run("fix", "a.cu", env={"PRE_COMMIT": "1"}, status=0)
    assert repo.run("fix", "--diff", status=0).stdout == ""
    assert repo.run("fix", "--stdin-filename=a.cu", stdin=BARE, status=0).stdout == BARE
    assert "The baseline holds this" in repo.run("explain", "a.cu:2", status=0).stdout
    assert repo.files() == before

    repo.run("fix", "--no-baseline", status=0)
    assert "CUFIX_CHECK" in repo.read("a.cu")


def test_each_project_has_its_own_and_the_option_replaces_them(repo):
    write_all(repo, "a/x.cu", "b/x.cu")
    repo.write("a/.cufix.yaml", "baseline: known\n")
    write(repo, cwd="a")
    write(repo, "b", name="other")
    assert paths(repo) == ["b/x.cu"]
    assert paths(repo, "--baseline=other") == ["a/x.cu"]


@pytest.mark.parametrize("in_git", [False, True])
def test_it_fits_from_any_folder_and_in_a_copy(project, tmp_path, in_git):
    if in_git:
        project.git("init", "--quiet")
    write_all(project, "a.cu", "src/b.cu")
    write(project, name="../known", cwd="src")
    write(project, "a.cu")
    assert files_in(project) == ["a.cu", "src/b.cu"]

    shutil.copytree(project.root, tmp_path / "copy")
    (tmp_path / "link").symlink_to("copy")
    project.run("check", "--baseline=../known", "b.cu", cwd="../copy/src", status=0)
    project.run("check", "--baseline=link/known", "link", cwd="..", status=0)


def test_one_outside_the_repository_fits_another_checkout(repo, tmp_path):
    write_all(repo, "src/a.cu")
    repo.commit()
    write(repo, name=tmp_path / "known")
    repo.git("clone", "--quiet", ".", tmp_path / "clone")
    repo.run("check", "--baseline", tmp_path / "known", cwd="../clone/src", status=0)


def test_awkward_names_stay_one_line_each(project):
    names = [*AWKWARD_NAMES, "#a.cu", "<<<<<<< a.cu", "%41.cu", "A.cu", " tab\t.cu"]
    write_all(project, *names)
    write(project)
    assert project.read("known").isascii()
    assert len(set(files_in(project))) == len(names)
    assert "Gone" not in project.run("check", "--baseline=known", status=0).stderr


def test_a_partial_run_keeps_the_other_entries(project):
    write_all(project, "a.cu", "b.cu", "gone.cu", "src/gone.cu")
    project.write("k.cu", "void f() {\n    k<<<1, 1>>>();\n}\n")
    write(project)
    project.write("a.cu", CLEAN)
    project.write("k.cu", CLEAN)
    (project / "gone.cu").unlink()
    (project / "src/gone.cu").unlink()
    assert "Gone" not in project.run("check", "--baseline=known", "b.cu", status=0).stderr
    assert "written: 4 findings" in project.run("check", "--baseline=known", status=0).stderr

    write(project, "a.cu", "src")
    assert files_in(project) == ["b.cu", "gone.cu", "k.cu"]
    write(project, "--select=unchecked-call", "--exclude=b.cu")
    assert files_in(project) == ["b.cu", "k.cu"]
    project.write(".cufix.yaml", "exclude: b.cu\n")
    write(project)
    assert files_in(project) == []


def test_an_incomplete_run_writes_nothing(project):
    write_all(project, "a.cu")
    write(project)
    before = project.read("known")
    project.write("a.cu", "\0" + BARE)
    project.write("b.cu", BARE)
    assert "known was not written" in write(project, status=2).stderr
    assert project.read("known") == before


def test_a_file_that_is_no_baseline_is_not_overwritten(project):
    write_all(project, "a.cu", "src/b.cu")
    project.write("newer", "# cufix baseline 2\n")
    before = project.files()
    for name in ("a.cu", "newer", "src"):
        write(project, name=name, status=2)
    assert project.files() == before

    project.write("known", "")
    write(project)
    assert files_in(project) == ["a.cu", "src/b.cu"]


def test_crlf_a_mark_and_comments_are_read(project):
    write_all(project, "a.cu")
    write(project)
    project.write("known", "\ufeff" + (project.read("known") + "# why\n").replace("\n", " \r\n"))
    project.run("check", "--baseline=known", status=0)

    write_all(project, "b.cu")
    write(project)
    assert project.read("known").count("\n") == project.read("known").count("\r\n") == 6


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "known: there is no such baseline"),
        ("", "known:1: it is empty"),
        ("[]\n", "known:1: this is no baseline"),
        ("# cufix baseline 1\n".encode("utf-16"), "known:1: it holds NUL bytes"),
        ("# cufix baseline 2\n", "known:1: this cufix reads only version 1"),
        ("# cufix baseline 1\n\n<<<<<<< HEAD\n", "known:3: a merge conflict"),
        ("# cufix baseline 1\na.cu unchecked-call f cudaMalloc 5f3c", "known:2: this is no entry"),
        (f"# cufix baseline 1\na.cu unchecked f g {0:016} 0000\n", "known:2: unknown rule"),
    ],
)
def test_a_broken_one_is_an_error_and_its_files_are_left(project, text, cause):
    write_all(project, "a.cu")
    if text is not None:
        project.write("known", text)
    assert cause in project.run("check", "--baseline=known", status=2).stderr

    project.write(".cufix.yaml", "baseline: known\n")
    before = project.files()
    assert cause in project.run("fix", status=2).stderr
    assert project.run("fix", "--stdin-filename=a.cu", stdin=BARE, status=2).stdout == BARE
    assert project.files() == before


def merge_two_branches(repo, ours, theirs):
    """Each branch writes its sources and then the baseline. Returns the status of the merge."""
    write(repo)
    repo.commit()
    repo.git("branch", "other")
    for branch, sources in (("other", theirs), ("main", ours)):
        repo.git("switch", "--quiet", branch)
        for name, text in sources.items():
            repo.write(name, text)
        write(repo)
        repo.commit()
    return repo.command("git", "merge", "--no-edit", "other").returncode


def test_changes_to_neighbouring_files_merge(repo):
    repo.write("a.cu", BARE + BY_HAND)
    repo.write("b.cu", BARE + BY_HAND)
    assert merge_two_branches(repo, {"a.cu": BARE}, {"b.cu": BY_HAND}) == 0

    write(repo, name="fresh")
    assert entries(repo) == entries(repo, "fresh")
    assert len(entries(repo)) == 2


def test_writing_again_resolves_a_conflict(repo):
    assert merge_two_branches(repo, {"a.cu": BARE}, {"b.cu": BARE}) == 1
    assert "merge conflict" in repo.run("check", "--baseline=known", status=2).stderr
    write(repo, "a.cu")
    assert files_in(repo) == ["a.cu", "b.cu"]


def test_a_union_merge_works_and_a_repeated_line_holds_no_more(repo):
    repo.write(".gitattributes", "known merge=union\n")
    assert merge_two_branches(repo, {"b.cu": BARE}, {"a.cu": BARE}) == 0
    repo.run("check", "--baseline=known", status=0)

    repo.write("known", repo.read("known") * 2)
    repo.write("a.cu", BARE + BARE.replace("f(", "g("))
    assert new_lines(repo) == [5]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("fix --write-baseline=known", "belongs to check"),
        ("check --write-baseline=known --since=HEAD", "leave out --since"),
        ("check --write-baseline=known --baseline=known", "leave out --baseline"),
        ("check --write-baseline=known --stdin-filename=a.cu", "leave out --stdin-filename"),
        ("check --baseline=known --no-baseline", "not both"),
    ],
)
def test_wrong_usage_writes_nothing(project, arguments, complaint):
    write_all(project, "a.cu")
    assert complaint in project.run(*arguments.split(), status=2).stderr
    assert project.files() == {"a.cu": BARE.encode()}


def test_writing_warns_of_a_subproject_that_will_not_use_the_baseline(project):
    project.write(".cufix.yaml", "baseline: known\n")
    project.write("sub/.cufix.yaml", "on-error: warn\n")
    for name in ("a.cu", "sub/b.cu", "sub/c.cu"):
        project.write(name, "void f(void **p) { cudaMalloc(p, 4); }\n")
    said = project.run("check", "--write-baseline=known", status=0).stderr
    assert said.count("warning") == 1
    assert "set `baseline: ../known` there" in said
    project.run("check", status=1)

    project.write("sub/.cufix.yaml", "baseline: ../known\n")
    assert "warning" not in project.run("check", "--write-baseline=known", status=0).stderr
    project.run("check", status=0)
