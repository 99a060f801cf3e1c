import networkx as nx

import beliefscope as bs


def test_a_graph_without_positions_lies_the_same_on_each_load(page, tmp_path):
    bs.to_pyvis(bs.from_networkx(nx.petersen_graph())).write_html(tmp_path / "graph.html")
    places = []
    for _ in range(2):
        page.goto((tmp_path / "graph.html").as_uri())
        page.wait_for_function("network.physics.stabilized")
        places.append(page.evaluate("network.getPositions()"))
    assert places[0] == places[1]
    assert len({tuple(place.values()) for place in places[0].values()}) == 10
