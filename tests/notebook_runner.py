"""Runs a notebook's cells in this process, as a Jupyter kernel would."""

import importlib
import json
import os
import traceback

import matplotlib.pyplot as plt
from IPython.core.interactiveshell import InteractiveShell

# Imported once, and inherited by each notebook's process. That saves minutes.
for library in "torch", "numba", "networkx", "seaborn", "sklearn.ensemble", "sklearn.linear_model":
    importlib.import_module(library)


def first_failure(path, figures):
    """The cell that raises an error, with its traceback, or None. Figures go to `figures`."""
    support = importlib.import_module("kgcn.support")
    resource = support.resource
    support.resource = lambda name: figures if name == "figures" else resource(name)
    os.chdir(path.parent)
    os.environ.pop("KGCN_DATA", None)  # a reader needs no data set
    importlib.import_module("torch").set_num_threads(1)
    plt.switch_backend("agg")
    shell = InteractiveShell.instance()
    for cell in json.loads(path.read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            result = shell.run_cell(source := "".join(cell["source"]))
            if error := result.error_before_exec or result.error_in_exec:
                return f"{source}\n\n{''.join(traceback.format_exception(error))}"
            for number in plt.get_fignums():
                plt.figure(number).draw_without_rendering()
            plt.close("all")
    return None
