"""Every notebook runs from top to bottom in a process of its own. Its asserts are tests too."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from notebook_runner import first_failure

FOLDER = Path(__file__).parents[1] / "nbs"


def run_alone(path, figures):
    context = multiprocessing.get_context()
    context.set_forkserver_preload(["notebook_runner"])
    with ProcessPoolExecutor(1, context) as pool:
        return pool.submit(first_failure, path, figures).result()


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.ipynb")))
def test_notebook(name, tmp_path):
    failure = run_alone(FOLDER / f"{name}.ipynb", tmp_path)
    assert failure is None, failure


def test_a_failing_cell_is_reported(tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1 / 0")])
    nbformat.write(notebook, tmp_path / "broken.ipynb")
    assert "ZeroDivisionError" in run_alone(tmp_path / "broken.ipynb", tmp_path)


def test_the_committed_figures_are_left_alone(tmp_path):
    assert run_alone(FOLDER / "400_sectional.ipynb", tmp_path) is None
    assert (tmp_path / "medians.png").is_file()


def test_the_guide_runs_in_a_jupyter_kernel():
    notebook = nbformat.read(FOLDER / "610_your_own_graph.ipynb", as_version=4)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": FOLDER}}).execute()
    assert any("image/png" in str(cell.get("outputs")) for cell in notebook.cells)
