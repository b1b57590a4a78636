"""Quarto's pre-render step: add the Markdown pages to the notebooks that nbdev has staged.

Links are written for GitHub, where notebooks lie in `nbs/`. On the site they lie at the root.
"""

import re
import shutil
from pathlib import Path

import nbformat
from public_names import command_page, module_page

ROOT = Path(__file__).resolve().parents[2]
SITE = ROOT / "_proc"
LINK = re.compile(r"(?<=\]\()(?![a-z]+:|[#/])[^\s)#]+(?=[)#])")  # to a file of the repository
HEADING = re.compile(r"\A# .*\s*(> .*)?")
DEFINED = re.compile(r"^(?:def|class) (\w+)", flags=re.M)
IMPORTS = re.compile(r"(lazy )?(import|from) ")


def site_path(source: Path) -> str:
    """Where a file of the repository lies on the site."""
    path = source.resolve().relative_to(ROOT).as_posix()
    return "overview.md" if path == "README.md" else path.removeprefix("nbs/")


def relink(text: str, source: Path) -> str:
    """Point a page's links at the site, and bring along the files that they name."""

    def moved(link: re.Match[str]) -> str:
        target = source.parent / link[0]
        if target.suffix not in (".md", ".ipynb"):
            (copy := SITE / site_path(target)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(target, copy)
        return f"/{site_path(target)}"

    return LINK.sub(moved, text)


def write(path: str, text: str) -> None:
    (SITE / path).parent.mkdir(exist_ok=True)
    (SITE / path).write_text(text, encoding="utf-8")


def fold(cell: nbformat.NotebookNode, summary: str) -> None:
    cell.source = f"#| code-fold: true\n#| code-summary: {summary}\n{cell.source.lstrip()}"


def stage_notebook(source: Path) -> None:
    """Relink a staged notebook, and fold away its imports and its `export` cells."""
    originals = {cell.id: cell.source for cell in nbformat.read(source, 4).cells}
    notebook = nbformat.read(SITE / source.name, 4)
    header, notice = notebook.cells[:2]  # nbdev makes these two from the first cell
    # It drops the number from a page's address, but two notebooks may share the rest.
    header.source = re.sub(r"output-file: .*\n", "", header.source)
    # It also drops the introduction that follows the title and the summary.
    notice.source = HEADING.sub("", next(iter(originals.values())))
    for cell in notebook.cells:
        original = originals.get(cell.id, "")
        if cell.cell_type == "markdown":
            cell.source = relink(cell.source, source)
        elif cell.cell_type == "code" and "code-fold" not in cell.source:
            imports = IMPORTS.match(original.removeprefix("#| export\n")) and not cell.outputs
            if original.startswith("#| export\n"):
                names = ", ".join(f"`{name}`" for name in DEFINED.findall(original))
                fold(cell, "The module's imports" if imports else f"Details {names}")
            elif imports:
                fold(cell, "This page's imports")
    write(source.name, nbformat.writes(notebook))


if __name__ == "__main__":
    for source in ROOT.glob("nbs/*.ipynb"):
        stage_notebook(source)
    for source in ROOT / "README.md", *ROOT.glob("docs/*.md"):
        write(site_path(source), relink(source.read_text(encoding="utf-8"), source))
    write("reference/commands.md", command_page())
    for module in "kgcn", "kgcn.geometry", "kgcn.nn":
        write(f"reference/{module.replace('.', '_')}.md", module_page(module))
