"""Reviewing a large run: choosing rules, concise output, statistics, the Markdown page."""

import json
import re

from samples import AWKWARD_NAMES, BARE, BY_HAND, CLEAN, write_all

LAUNCH = "void h() {\n    k<<<1, 1>>>();\n}\n"
UNREAD = "void u() {\n    cudaError_t e = cudaMemset(p, 0, 4);\n}\n"


def rules(project, *arguments):
    return [finding["rule"] for finding in project.findings(*arguments)]


def statistics(project, *arguments):
    return project.run("check", "--statistics", *arguments).stdout


def page(project, *arguments, **options):
    return project.run("check", "--output-format=markdown", *arguments, **options).stdout


def launches(names):
    return "void h() {\n" + "".join(f"    {name}<<<1, 1>>>();\n" for name in names) + "}\n"


def test_select_and_ignore_take_commas_and_repeats(project):
    project.write("a.cu", BARE + LAUNCH + UNREAD)
    call, launch, unread = rules(project)
    assert rules(project, f"--select={call},{unread}") == [call, unread]
    assert rules(project, "--select", call, "--select", launch) == [call, launch]
    assert rules(project, "--ignore", f"{call}, {launch}") == [unread]
    assert rules(project, f"--select={call},{launch}", f"--ignore={call}") == [launch]
    project.run("check", "--select=not-analysed", status=0)

    assert f"did you mean '{call}'" in project.run("check", "--select=unchecked-cal").stderr
    project.run("check", "--ignore=,", status=2)


def test_select_outranks_the_settings_but_not_an_override(project):
    write_all(project, "a.cu", "old/b.cu")
    project.write("k.cu", LAUNCH)
    project.write(".cufix.yaml", "ignore: unchecked-launch\n")
    assert rules(project, "--select=unchecked-launch") == ["unchecked-launch"]
    assert rules(project, "--ignore=unchecked-call") == []

    project.write(".cufix.yaml", "overrides:\n  - {paths: old, ignore: unchecked-call}\n")
    assert [each["path"] for each in project.findings("--select=unchecked-call")] == ["a.cu"]


def test_fix_keeps_to_the_selected_rules(project):
    project.write("a.cu", BARE + LAUNCH)
    project.run("fix", "--select=unchecked-launch", status=0)
    assert rules(project) == ["unchecked-call"]


def test_a_comment_for_a_rule_that_is_off_is_still_used(project):
    project.write("a.cu", BARE.replace(";", "; // cufix: ignore[unchecked-call]"))
    project.run("check", "--select=unused-suppression", status=0)


def test_concise_is_the_first_line_of_each_finding(project):
    for name in ["a.cu", *AWKWARD_NAMES]:
        project.write(name, BARE + BY_HAND + LAUNCH)
    concise = project.run("check", "--output-format=concise", status=1).stdout.splitlines()
    text = project.run("check").stdout.splitlines()
    assert concise == [line for line in text if ": warning: " in line]
    assert len(concise) == len(project.findings())


def test_statistics_lead_with_the_share(project):
    write_all(project, "a.cu", "src/b.cu")
    project.write("src/c.cu", BY_HAND + CLEAN)
    project.write("done/d.cu", CLEAN)
    assert project.run("check", "--statistics", status=1).stdout == (
        "40% of calls and launches are checked: 2 of 5.\n\n"
        " checked    sites  findings  fixable  folder\n"
        "     33%        3         2        1  src\n"
        "      0%        1         1        1  .\n"
        "    100%        1         0        0  done\n\n"
        "findings  fixable  rule\n"
        "       3        2  unchecked-call\n\n"
        "findings  fixable  function or kernel\n"
        "       2        2  cudaMalloc\n"
        "       1        0  cudaGetDeviceCount\n"
    )
    done = project.run("check", "--statistics", "--output-format=json")
    assert len(json.loads(done.stdout)) == 3
    assert "fixable  folder" in done.stderr


def test_statistics_fit_a_screen_and_still_add_up(project):
    for n in range(40):
        project.write(f"d{n}/a.cu", launches([f"k{n}"]) + BARE + BY_HAND + UNREAD)
    done = project.run("check", "--statistics")
    assert len((done.stdout + done.stderr).splitlines()) <= 24

    _, folders, by_rule, functions = done.stdout.split("\n\n")
    for table, column in ((folders, 2), (by_rule, 0), (functions, 0)):
        assert sum(int(row.split()[column]) for row in table.splitlines()[1:]) == 160
    assert "(36 others)" in folders


def test_hiding_a_finding_does_not_raise_the_share_and_fixing_it_does(project):
    project.write("a.cu", BARE + LAUNCH.replace(";", "; // cufix: ignore") + BY_HAND)
    project.run("check", "--write-baseline=known", status=0)
    for hiding in ([], ["--ignore=unchecked-call"], ["--baseline=known"]):
        assert statistics(project, *hiding).startswith(
            "0% of calls and launches are checked: 0 of 3"
        )

    assert project.run("fix", "--statistics").stdout == statistics(project)
    assert "checked: 1 of 3" in statistics(project)


def test_only_all_sites_make_a_hundred_percent(project):
    checks = "    if (cudaFree(p)) return;\n" * 300
    project.write("a.cu", f"void c() {{\n{checks}}}\n" + BARE)
    assert statistics(project).startswith("99% ")


def test_since_counts_the_changed_lines(repo):
    repo.write("a.cu", BY_HAND)
    repo.commit()
    assert statistics(repo, "--since=HEAD") == "No call or launch was found on the changed lines.\n"
    repo.write("a.cu", BY_HAND + CLEAN + LAUNCH)
    assert "on the changed lines are checked: 1 of 2." in statistics(repo, "--since=HEAD")


def test_a_long_kernel_name_is_printed_whole(project):
    name = "rasterize_" * 30 + "kernel"
    project.write("a.cu", launches([name]))
    assert project.findings()[0]["message"].endswith(f"launch of {name}")
    assert f"  {name}\n" in statistics(project)
    assert f"`{name}`" in page(project)


def test_the_page_has_the_share_the_folders_and_what_is_left(repo):
    repo.write("gpu/src/a.cu", BARE + BY_HAND)
    repo.write("gpu/done/b.cu", CLEAN)
    lines = page(repo, cwd="gpu", status=1).splitlines()
    assert "**33% of calls and launches are checked: 1 of 3.**" in lines
    assert "2 findings in 1 file. `cufix fix` fixes 1." in lines
    assert "| `gpu/src` | 0% | 2 | 2 |" in lines
    assert "| `gpu/done` | 100% | 1 | 0 |" in lines
    assert lines[-2:] == [
        "| `gpu/src/a.cu:5` | unchecked-call | the status of `cudaGetDeviceCount` is dropped "
        "| by hand |",
        "| `gpu/src/a.cu:2` | unchecked-call | the status of `cudaMalloc` is dropped "
        "| `cufix fix` |",
    ]


def test_the_page_lists_the_checks_of_each_project(repo):
    check = "#define CHECK(call) do { if (call) exit(1); } while (0)\n"
    log = '#define LOG(call) do { if (call) puts("failed"); } while (0)\n'
    repo.write("util/check.h", "#pragma once\n" + check + log)
    repo.write(
        "a.cu", '#include "util/check.h"\nvoid f() { CHECK(cudaFree(p)); CHECK(cudaFree(q)); }'
    )
    repo.write("tool/.cufix.yaml", "")
    repo.write("tool/b.cu", log + "void f() { LOG(cublasDestroy(h)); }")
    assert page(repo, status=0).split("### The project's checks")[1].splitlines()[4:] == [
        "| `CHECK` | runtime | ends the program | 2 | `util/check.h:2` |",
        "| `LOG` | cublas | only logs | 1 | `tool/b.cu:1` |",
    ]


def test_the_page_of_a_clean_run_names_the_baseline_and_any_error(project):
    project.write("a.cu", BARE)
    project.run("check", "--write-baseline=known", status=0)
    text = page(project, "--baseline=known", status=0)
    assert "No new findings. The baseline holds 1 known finding." in text
    assert "What is left" not in text

    text = page(project, "--baseline=known", ".", "gone.cu", status=2)
    assert "The run is incomplete" in text
    assert "- `gone.cu: " in text


def test_names_make_no_markup_on_the_page(project):
    names = [*AWKWARD_NAMES, "a|b/`c`.cu", "<img>/[x](y).cu", "@team #1/a\\|.cu"]
    for name in names:
        project.write(name, launches(['table["@team | <b>`x` *y*"]']))
    text = page(project, ".", "`<b>\n# gone.cu", status=2)

    assert not re.search("[\0-\t\x0b-\x1f\x7f-\x9f\udc80-\udcff]", text)
    assert not re.search(r"[`<@\[\\]", re.sub(r"`[^`\n]+`", "", text))
    rows = [line for line in text.splitlines() if "launch of" in line]
    assert [row.count("|") for row in rows] == [5] * len(names)


def test_the_page_fits_a_comment_and_counts_what_it_leaves_out(project):
    for length in (1, 2000):
        project.write("a.cu", launches(f"{'k' * length}{n}" for n in range(300)))
        text = page(project, status=1)
        assert len(text) < 65536
        assert f"And {300 - text.count('`a.cu:')} more." in text


def test_the_page_says_that_rules_were_filtered_out(project):
    project.write("a.cu", BARE)
    assert "filtered out" not in page(project)
    for option in ("--select=endless-poll", "--ignore=unchecked-call"):
        assert "No findings of the chosen rules. Other rules were filtered" in page(project, option)


def test_statistics_do_not_deny_calls_in_files_that_an_error_kept_out(project):
    project.write("a.cu", BARE)
    said = statistics(project, "--baseline=missing")
    assert said == "The run had errors, and counted no call or launch.\n"
