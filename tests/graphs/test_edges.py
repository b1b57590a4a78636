import pytest

from kgcn.graphs.files import read_graph
from kgcn.support import InputError


def named(graph):
    return [" ".join(graph.nodes[edge]) for edge in graph.edges]


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("id_1,id_2\na,b\n", ["a b"]),
        ("u,v\na,b\n", ["a b"]),
        ("u,v\nv,w\n", ["u v", "v w"]),
        ("node1,node2\na,b\n", ["a b"]),
        ("user1,user2\nuser2,user3\n", ["user1 user2", "user2 user3"]),
        ("who,whom\n10,9\n", ["9 10"]),
        ("who,whom,since\na,b,1999\n", ["a b"]),
        ("root,1\n1,2\n", ["root 1", "1 2"]),
        ("0 1\n2 3\n", ["0 1", "2 3"]),
        ("a b\n", ["a b"]),
        ("0,1\na,b\nc,d\n", ["a b", "c d"]),
        ("0,1,2\na,b,0.5\n", ["a b"]),
        ("head,relation,tail\na,likes,b\n", ["a b"]),
        ("0,1\n2,3\n", ["0 1", "2 3"]),
        ("0,1\na,1\n", ["0 1", "1 a"]),
        ("from,to\n1,2.0\n2,3.0\n", ["1 2", "2 3"]),
        ("from,to\n1,1.0\n1.0,2\n", ["1 1.0", "1.0 2"]),
        (",0,1\n0,a,b\n1,b,c\n", ["a b", "b c"]),
        ("year,to,from\n1999,b,a\n", ["a b"]),
        ("0 1 1\n0 2 1\n0 3 1\n0 4 1\n", ["0 1", "0 2", "0 3", "0 4"]),
    ],
)
def test_headers_and_columns(write, text, edges):
    assert named(read_graph(write(text))) == edges


def test_a_first_row_that_could_be_either_needs_an_option(write):
    path = write("ann,bob\ncy,di\n")
    with pytest.raises(InputError, match="--header or --no-header"):
        read_graph(path)
    assert named(read_graph(path, header=True)) == ["cy di"]
    assert named(read_graph(path, header=False)) == ["ann bob", "cy di"]
    assert named(read_graph(write("from,to\na,b\n"), header=False)) == ["from to", "a b"]


def test_the_header_of_pandas_above_numbers_is_never_passed_over(write):
    with pytest.raises(InputError, match="--header or --no-header"):
        read_graph(write("0,1\n501,502\n"))
    assert "(0, 1) for an edge (if it is not, use --header)" in repr(
        read_graph(write("0,1\n1,5\n"))
    )


def test_a_stray_name_among_numbers_is_pointed_out(write):
    assert "but not NaN" in repr(read_graph(write("from,to\n1,2\n2,3\n3,NaN\n")))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("target,weight,since\na,1,1999\nb,2,2001\n", "--source and --target"),
        ("a likes b\nb fears c\nc likes a\n", "--source and --target"),
        ("1 -> 2\n2 -> 3\n", "--source and --target"),
        ("a b c d\nb c\nc d\nd a\ne a\n", "several neighbours"),
        ("13 12\n" + "".join(f"{i} {i + 1}\n" for i in range(12)), "numbers of nodes and edges"),
    ],
)
def test_what_only_looks_like_a_list_of_edges_is_not_misread(write, text, message):
    with pytest.raises(InputError, match=message):
        read_graph(write(text))


def test_a_further_column_is_used_only_if_headed_or_chosen(write):
    path = write("a,b,time,Distance\nx,y,5,2\ny,x,7,3\nz,z,1,0\n")
    graph = read_graph(path)
    assert (graph.weights, graph.lengths.tolist(), len(graph)) == (None, [2], 3)
    assert all(note in repr(graph) for note in ("did not use time", "merged 1", "1 self-loop"))
    assert read_graph(path, weight="TIME").weights.tolist() == [7]
    assert read_graph(path, weight="distance").lengths is None
    graph = read_graph(write("5 x y\n7 y z\n"), source=2, target="3", length=1)
    assert (named(graph), graph.lengths.tolist()) == (["x y", "y z"], [5, 7])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("from,to\n", "no edges"),
        ("# note\nfrom,to\n\na,b\nc,\n", "missing in line 5"),
        ("from,to,weight\na,b,1\n\nb,c,-2\n", "line 4 .* negative"),
        ("from,to,weight\na,b,1\nb,c\n", "line 3 .* missing"),
        ("from,to,weight\na,b,nan\n", "line 2 .* nan"),
        ("from,to,length\na,b,0\n", "line 2 .* zero"),
        ("id,who,whom\n1,5,6\n2,6,7\n", "--source and --target"),
        ("0,a,b\n1,b,c\n", "--source and --target"),
        ("from,to,to\na,b,c\n", "Two columns"),
        ("0,1,1\n1,0,0\n1,0,0\n", "adjacency matrix"),
        (",a,b,c\na,0,2,3\nb,2,0,0\nc,3,0,0\n", "adjacency matrix"),
    ],
)
def test_errors_name_the_cause(write, text, message):
    with pytest.raises(InputError, match=message):
        read_graph(write(text))


def test_an_unknown_column_lists_those_there_are(write):
    with pytest.raises(InputError, match=r"--weight is cost, .* from, to, price"):
        read_graph(write("from,to,price\na,b,1\n"), weight="cost")
