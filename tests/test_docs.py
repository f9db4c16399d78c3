"""Runs the examples in the README, in docs/ and in docstrings. The blocks of a page share a folder and names.

- `console`: each `$ pushfold` line must print what follows it, standard error last.
- `pycon` is a doctest, and `python` must run.
- `toml` or `text`, with a first line such as `# spot.toml` or `# lobby.txt`, becomes that file.
- `sh` is for installing and other long jobs: only its pushfold commands are run. An `output` block after it
  is what the last of them prints.
- The folder starts with `histories/`, which has a hand from each site.

`...` stands for any text. Sampled figures differ a little between processors, so numbers and ranges need
only be close, and a percentage may be rounded to a whole one.
"""

import doctest
import importlib
import pkgutil
import re
import runpy
import shlex
import shutil
from pathlib import Path

import matplotlib
import pytest

import pushfold
from pushfold.cli.main import main

ROOT = Path(__file__).resolve().parent.parent
REFERENCE = ROOT / "docs" / "reference"
MANUAL, DETAILS = [ROOT / "README.md", *sorted(REFERENCE.parent.glob("*.md"))], sorted(REFERENCE.glob("*.md"))
PAGES = MANUAL + DETAILS
HAND = r"[AKQJT2-9]{2}[so]?"
PART = rf"{HAND}(?:\+|-{HAND})?(?::[\d.]+)?"
TOKEN = re.compile(rf"\.\.\.|{PART}(?:,{PART})+|[-+]?\d+\.\d+(?:e-?\d+)?%?|\d+%|\w+|\S")
FIGURE = r"[-+]?\d+\.\d+(e-?\d+)?%?|\d+%"


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def is_close(want, got):
    # A sweep's table leaves the sign off its percentages.
    if re.fullmatch(FIGURE, want) and re.fullmatch(FIGURE, got) and want.endswith("%") >= got.endswith("%"):
        want, got = want.rstrip("%"), got.rstrip("%")
        last_digit = 10.0 ** -len(want.partition(".")[2])
        return float(got) == pytest.approx(float(want), rel=0.01, abs=3 * last_digit)
    if all(re.fullmatch(rf"{PART}(,{PART})+", text) for text in (want, got)):
        return abs(pushfold.Range(want).weights - pushfold.Range(got).weights).sum() <= 12
    return want == got


def matches(want, got):
    tokens = TOKEN.findall(got)
    reached = {0}
    for wanted in TOKEN.findall(want):
        if wanted == "..." and reached:
            reached = set(range(min(reached), len(tokens) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(tokens) and is_close(wanted, tokens[at])}
    return len(tokens) in reached


class Checker(doctest.OutputChecker):
    def check_output(self, want, got, optionflags):
        return super().check_output(want, got, optionflags) or matches(want, got)


def run_doctest(example):
    report = []
    runner = doctest.DocTestRunner(Checker(), verbose=False, optionflags=doctest.ELLIPSIS)
    assert not runner.run(example, out=report.append, clear_globs=False).failed, "".join(report)
    return example.globs


def run_console(block, capsys):
    for step in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.M)[1:]:
        line, _, want = step.partition("\n")
        program, *arguments = shlex.split(line, comments=True)
        assert program == "pushfold", f"only pushfold can be run here: {line}"
        capsys.readouterr()
        status = main(arguments)
        got = re.sub(r"Compiling .*\n", "", "".join(capsys.readouterr()))
        assert status == (2 if want.startswith("pushfold: ") else 0), f"$ {line}\n{got}"
        assert matches(want or "...", got), f"$ {line}\n{got}"
    return got


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_examples_of_a_page_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    matplotlib.use("agg")  # On a desktop, pyplot would start a window system.
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    shutil.copytree(ROOT / "tests" / "histories" / "files", "histories")
    names = {"pushfold": pushfold}
    for kind, block in re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), flags=re.M | re.S):
        if kind == "console":
            run_console(block, capsys)
        elif kind == "pycon" or block.startswith(">>>"):
            names = run_doctest(doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0))
        elif kind == "python":
            exec(block, names)
        elif kind in ("toml", "text") and (name := re.match(r"# (\S+\.(?:toml|txt|csv))\n", block)):
            Path(name[1]).write_text(block, encoding="utf-8")
        elif kind == "sh":
            for line in re.findall(r"^(?:python3 scripts/run.py )?(pushfold .*)", block, flags=re.M):
                printed = run_console(f"$ {line}", capsys)
        elif kind == "output":
            assert matches(block, printed), printed


def test_the_examples_in_docstrings_run():
    homes = [module.name for module in pkgutil.walk_packages(pushfold.__path__, "pushfold.")]
    found = [test for home in homes for test in doctest.DocTestFinder().find(importlib.import_module(home))]
    examples = [test for test in found if test.examples]
    assert examples
    for example in examples:
        run_doctest(example)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), flags=re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def links_of(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page))
    return [((page.parent / (path or page.name)).resolve(), anchor) for path, anchor in links]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_to_files_and_headings(page):
    assert [path for path, _ in links_of(page) if not path.exists()] == []
    assert [
        (path, anchor) for path, anchor in links_of(page) if anchor and anchor not in anchors_of(path)
    ] == []


@pytest.mark.parametrize(
    ("index", "pages"), [(ROOT / "README.md", MANUAL), (REFERENCE / "README.md", DETAILS)]
)
def test_each_readme_lists_its_pages(index, pages):
    assert {*pages} - {index, *(path for path, _ in links_of(index))} == set()


def test_the_manual_is_short():
    assert sum(len(page.read_text("utf-8").split()) for page in MANUAL) <= 12_000
    assert sum(len(page.read_text("utf-8").split()) for page in DETAILS) <= 21_000


def test_the_pages_that_come_from_the_code_are_up_to_date():
    pages = runpy.run_path(str(ROOT / "scripts" / "reference.py"))["pages"]()
    stale = [path.name for path, text in pages.items() if path.read_text("utf-8") != text]
    assert stale == [], "run scripts/reference.py"


@pytest.mark.parametrize(
    ("want", "got", "same"),
    [
        ("SB push 58.3% ... done", "SB  push 58.4% of hands, done", True),
        ("SB push 58.3%", "SB push 60.3%", False),
        ("SB push 58%", "SB push 59.1%", True),
        ("SB push 58%", "SB push 62.1%", False),
        ("raise to 5", "raise to 5.6", False),
        ("SB push", "SB push 58.3%", False),
        ("22+,A2s+,K9o+", "22+,A2s+,K9o+,K8o:0.4", True),
        ("22+,A2s+,K9o+", "22+,A2s+,K6o+", False),
    ],
)
def test_the_comparison_forgives_only_small_differences(want, got, same):
    assert matches(want, got) == same
