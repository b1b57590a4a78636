"""The README, the docs and the notebooks hang together, on GitHub and on the site."""

import re
from itertools import pairwise
from pathlib import Path

import headlines
import nbformat
import public_names
import pytest
from stage import LINK

import kgcn
from kgcn.cli.app import app

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")
NOTEBOOKS = sorted(ROOT.glob("nbs/*.ipynb"))


def prose(page):
    if page.suffix == ".md":
        return [page.read_text(encoding="utf-8")]
    return [cell.source for cell in nbformat.read(page, 4).cells if cell.cell_type == "markdown"]


def test_every_link_names_a_file():
    links = [
        (page, link)
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *NOTEBOOKS]
        for link in LINK.findall("\n".join(prose(page)))
    ]
    assert len(links) > 100
    assert [(page.name, link) for page, link in links if not (page.parent / link).is_file()] == []


def test_each_tutorial_notebook_ends_with_a_link_to_the_next():
    tutorial = [page for page in NOTEBOOKS if page.name < "501"]
    unlinked = [
        page.name for page, after in pairwise(tutorial) if f"]({after.name})" not in prose(page)[-1]
    ]
    assert unlinked == []


def test_every_figure_is_drawn_by_a_notebook_that_the_figures_command_runs():
    pages = [nbformat.read(page, 4) for page in NOTEBOOKS if page.name < "7"]
    code = "".join(cell.source for page in pages for cell in page.cells if cell.cell_type == "code")
    assert [f.name for f in ROOT.glob("figures/*") if f'"{f.stem}' not in code] == []


def test_the_readme_lists_every_page():
    assert [
        page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in README
    ] == []


def test_the_readme_has_the_committed_results():
    assert headlines.table() in README, "Run `python docs/site/headlines.py`."


def test_the_readmes_python_runs():
    names = {}
    exec(re.search(r"```python\n(.*?)```", README, flags=re.S)[1], names)
    assert names["tree"].space == "H2"
    assert names["links"].roc_auc > 0.7


@pytest.mark.parametrize("module", [kgcn, kgcn.geometry, kgcn.nn])
def test_the_reference_has_every_public_name(module):
    page = public_names.module_page(module.__name__)
    assert set(re.findall(r"^## (\w+)", page, flags=re.M)) == set(module.__all__) - {
        "geometry",
        "nn",
    }
    assert all((ROOT / "nbs" / name).is_file() for name in re.findall(r"\]\(/(.*?)\)", page))


def test_the_reference_has_every_command():
    commands = {name for name in app if not name.startswith("-")}
    assert set(re.findall(r"^## kgcn (\S+)", public_names.command_page(), flags=re.M)) == commands
