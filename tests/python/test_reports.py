"""simulate, topology, network and reproduce, against the command and NetworkX."""

import json
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import hopsort

FOUR_WIRES = [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)]


def command(*arguments):
    program = Path(sys.executable).with_name("hopsort")
    return subprocess.run([program, *map(str, arguments)], check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"schedule": "migrating", "combine": False}, "--schedule migrating --no-combine"),
        ({"network": "oddeven", "ports": "all", "type": "f64"}, "--network oddeven --ports all --type f64"),
        ({"placement": "random", "seed": 7, "threads": 1}, "--placement random --seed 7"),
        ({"partitions": (16, 8, 8), "engine": "fused"}, "--partitions 16,8,8 --engine fused"),
        ({"latency": 1e-6, "bandwidth": 10**9}, "--latency 1e-6 --bandwidth 1e9"),
    ],
)
def test_attributes_are_the_json_keys_of_the_command(options, flags):
    report = hopsort.simulate("psen:5", **options)
    expected = json.loads(command("sort", "--topology", "psen:5", "--json", *flags.split()))
    assert report.to_dict().keys() == expected.keys() <= set(dir(report))
    del expected["seconds"]
    assert {name: getattr(report, name) for name in expected} == expected
    assert report.seconds.run == report["seconds"]["run"]


def test_reports_equal_those_of_the_other_commands():
    graph = hopsort.topology("psen:4", bisection=True, broadcast=True, route=(1, 14))
    assert f"{graph}\n" == command("topology", "psen:4", "--bisection", "--broadcast", "--route", 1, 14)
    assert hopsort.network("oddeven:9", verify=True).to_json() == command(
        "network", "oddeven:9", "--verify", "--json"
    )
    assert hopsort.reproduce() == json.loads(command("reproduce", "--json"))
    assert command("--version") == f"hopsort {hopsort.__version__}\n"


def test_annotated_attributes_exist():
    for report in (
        hopsort.simulate("ring:4"),
        hopsort.topology("ring:4", bisection=True, broadcast=True, route=(0, 2)),
        hopsort.network("bitonic:4", verify=True),
    ):
        assert type(report).__annotations__.keys() <= report.to_dict().keys()
        with pytest.raises(AttributeError, match="'hopz'"):
            _ = report.hopz


@pytest.mark.parametrize("dtype", ["i4", "u8", ">f4", "i2"])
def test_sorted_keys_outlive_the_report(dtype):
    keys = np.random.default_rng(1).integers(1000, size=200).astype(dtype)[::2]
    result = hopsort.simulate("rdn:1:ring:3", keys).sorted_keys
    assert hopsort.simulate("rdn:1:ring:3", keys[::-1] + 1).keys == 100
    assert result.tolist() == sorted(keys.tolist())


def test_a_type_never_rounds_keys():
    assert hopsort.simulate("ring:4", [2.0, 1.0], type="u32").sorted_keys.dtype == np.uint32
    for keys, type in ([1.5], "i32"), ([-1], "u64"), ([2**53 + 1], "f64"), ([np.nan], "i64"):
        with pytest.raises(hopsort.Error, match=f"does not fit the type {type}"):
            hopsort.simulate("ring:4", keys, type=type)


def test_files(tmp_path):
    (table := tmp_path / "keys.csv").write_text("name,size\na,9007199254740993\nb,-4\n")
    files = {name: tmp_path / name for name in ("output", "trace", "link_loads")}
    report = hopsort.simulate("mesh:2x3", table, column="size", **files)
    assert hopsort.read_keys(files["output"]).tolist() == [-4, 9007199254740993]
    stages = [json.loads(line) for line in files["trace"].read_text().splitlines()[1:]]
    assert sum(len(stage["hops"]) for stage in stages) == report.hops == report.link_loads()[:, 2].sum()
    assert np.loadtxt(files["link_loads"], delimiter=",", skiprows=1).tolist() == report.link_loads().tolist()


def test_a_failed_run_leaves_files_alone(tmp_path):
    (output := tmp_path / "sorted").write_text("old")
    with pytest.raises(hopsort.CheckFailed):
        hopsort.simulate("ring:4", network=FOUR_WIRES[:-1], output=output)
    with pytest.raises(hopsort.Error, match="different files"):
        hopsort.simulate("ring:4", output=output, trace=output)
    assert output.read_text() == "old"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"topology": "cube:3"}, "hypercube"),
        ({"topology": []}, "empty"),
        ({"topology": [(0, 1), (2, 3)]}, "not connected"),
        ({"topology": [(0, 4_000_000_000)]}, "not connected"),
        ({"topology": [(0, -1)]}, "node -1"),
        ({"topology": [(0, 2**70)]}, f"node {2**70}"),
        ({"topology": [(0, 1, 5)]}, "must be a pair"),
        ({"topology": nx.DiGraph([(0, 1)])}, "undirected"),
        ({"topology": nx.empty_graph(2)}, "not connected"),
        ({"network": [(0, 1.5)]}, "integer"),
        ({"network": [0, 1]}, "must be a pair"),
        ({"keys": [[1, 2]]}, "one axis"),
        ({"column": 1}, "key file"),
        ({"schedule": "fast"}, "stationary, migrating, not 'fast'"),
        ({"seed": -1}, "seed cannot be -1"),
        ({"threads": -1}, "threads"),
    ],
)
def test_refusals_name_their_cause(arguments, message):
    with pytest.raises(hopsort.Error, match=message):
        hopsort.simulate(**{"topology": "ring:4", **arguments})


def test_an_unknown_option_lists_the_known_ones():
    with pytest.raises(TypeError, match=r"'port'.*ports"):
        hopsort.simulate("ring:4", port="all")


@pytest.mark.parametrize(
    "graph",
    [nx.petersen_graph(), nx.grid_2d_graph(3, 4), nx.MultiGraph([("a", "b"), ("b", "a"), ("b", "c")])],
)
def test_networkx_graphs(graph):
    ours = hopsort.topology(graph)
    assert ours.diameter == nx.diameter(graph)
    assert ours.mean_distance == pytest.approx(nx.average_shortest_path_length(graph))
    links = {frozenset(ours.names[end] for end in edge) for edge in ours.edges()}
    assert links == {frozenset(map(str, edge)) for edge in graph.edges()}
    first, *_, last = graph
    assert len(ours.path(first, last)) == nx.shortest_path_length(graph, first, last) + 1
    assert hopsort.simulate(graph).hops == hopsort.simulate(ours).hops


def test_edge_lists_number_their_nodes_as_files_do(tmp_path):
    for edges in [(2, 0), (0, 1)], [(3, 1), (1, 2)], [(30, 10), (10, 20)], [("z", "y"), ("y", "x")]:
        (path := tmp_path / "edges").write_text("".join(f"{u} {v}\n" for u, v in edges))
        from_file = hopsort.topology(path)
        for source in edges, np.array(edges), iter(edges):
            graph = hopsort.topology(source)
            assert (graph.names, graph.export("edges")) == (from_file.names, from_file.export("edges"))


def test_a_huge_topology_is_not_measured_until_asked():
    graph = hopsort.topology("ssen:30")
    assert (graph.nodes, graph.path(0, 2)) == (2**30, [0, 1, 2])


def test_pairs_and_layers_are_networks():
    layers = [FOUR_WIRES[:2], FOUR_WIRES[2:4], FOUR_WIRES[4:]]
    for source in FOUR_WIRES, np.array(FOUR_WIRES), layers, map(iter, layers):
        network = hopsort.network(source, verify=True)
        assert (network.sorts, network.layers()) == (True, layers)
    assert hopsort.simulate("ring:4", [4, 2, 3, 1], network=network).sorted_keys.tolist() == [1, 2, 3, 4]
    assert hopsort.network([*FOUR_WIRES, (0, 3)], verify=True).redundant == [5]
    assert hopsort.network(FOUR_WIRES[:-1], verify=True).sorts is False


def test_html_shows_names_as_text(tmp_path):
    name = "<img src=x>&amp;"
    (path := tmp_path / name).write_text("0 1\n1 2\n2 2\n")
    for report in (
        hopsort.simulate(path),
        hopsort.topology(path),
        hopsort.topology([(name, "b")], route=(name, "b")),
    ):
        tags, texts, parser = set(), [], HTMLParser()
        parser.handle_starttag = lambda tag, _, tags=tags: tags.add(tag)
        parser.handle_data = texts.append
        parser.feed(report._repr_html_())
        assert "table" in tags
        assert "img" not in tags
        assert name in "".join(texts)


def test_a_message_survives_bytes_that_are_not_utf8(tmp_path):
    (path := tmp_path / "keys").write_bytes(b"1\n2\ncaf\xe9\n3\n")
    with pytest.raises(hopsort.Error, match="caf"):
        hopsort.read_keys(path)


def test_compare_gives_the_commands_rows(tmp_path):
    rows = hopsort.compare("psen:3..4", "rdn:1:ring:3", placement=["natural", "dual"], combine=(True, False))
    flags = ["psen:3..4", "rdn:1:ring:3", "--placement", "natural,dual", "--combine", "yes,no"]
    assert rows.to_csv() == command("compare", *flags, "--csv", "--html", tmp_path / "page.html")
    assert rows.to_html() == (tmp_path / "page.html").read_text()
    assert (len(rows), len(rows.skipped), rows[4].topology, rows[4].steps) == (12, 8, "psen:4", 22)

    own = hopsort.compare(nx.path_graph(4), network=["transposition", hopsort.network(FOUR_WIRES)])
    assert [row.hops for row in own] == [12, 14]
    with pytest.raises(hopsort.Error, match="ports must be one of"):
        hopsort.compare("ring:4", ports="two")
    with pytest.raises(hopsort.Error, match="nothing to compare"):
        hopsort.compare("ring:4", network=[])


def test_pictures_are_the_commands(tmp_path):
    def drawn(*arguments):
        command(*arguments, "--svg", tmp_path / "expected.svg")
        return (tmp_path / "expected.svg").read_text()

    assert hopsort.topology("psen:4").to_svg() == drawn("topology", "psen:4")
    assert hopsort.network("oddeven:6").to_svg() == drawn("network", "oddeven:6")
    hopsort.simulate("psen:2", [987654, 3, 5], svg=tmp_path / "loads.svg", html=tmp_path / "page.html")
    assert (tmp_path / "loads.svg").read_text() == drawn("sort", "--topology", "psen:2")
    assert "987654" in (tmp_path / "page.html").read_text()


def test_no_file_is_replaced_if_another_fails(tmp_path):
    (kept := tmp_path / "kept").write_text("old")
    with pytest.raises(hopsort.Error, match="No space left"):
        hopsort.simulate("psen:2", output=kept, trace="/dev/full")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_values_of_other_types_are_taken_as_they_are():
    keys = range(2**63 - 1, 2**63 + 2)
    assert hopsort.simulate("psen:2", keys, combine=np.False_).sorted_keys.tolist() == list(keys)
    assert isinstance(hopsort.simulate("psen:2", [2, 1]).sorted_keys[0], np.int64)
    pairs = [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)]
    assert [row.comparators for row in hopsort.compare("ring:4", network=pairs)] == [5]
    assert [row.comparators for row in hopsort.compare("ring:4", network=[pairs, "bitonic"])] == [5, 6]
