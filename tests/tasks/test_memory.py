import subprocess
import sys

import pytest

SCRIPT = """
import pathlib, numpy as np, kgcn
from kgcn.tasks import neighbourhoods
neighbourhoods.WIDTH = 256  # fewer blocks of the same size, to save time
nodes = np.arange(100_000)
ends = np.stack([nodes, np.roll(nodes, 1)], 1)
ring = kgcn.Graph.from_edges(ends, 100_000, labels=nodes // 50_000)
kgcn.estimate_curvature(ring, references=8)
kgcn.embed(ring, "S2", epochs=1).neighbours(0)
kgcn.classify(ring, "H4", epochs=2)
kgcn.predict_links(ring, "H16", epochs=2, aggregation="node", attention=True).likeliest_links(0)
print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's account of memory")
def test_a_ring_of_100_000_nodes_needs_little_memory_in_any_task():
    peak = subprocess.run([sys.executable, "-c", SCRIPT], check=True, capture_output=True).stdout
    assert int(peak) < 1_500_000  # kB; even one bit for each pair would add 1,250,000
