import csv
import dataclasses
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

import beliefscope as bs
from beliefscope.samples import downloads
from keeping.awkward import contents
from support import GRAPH_FILES, needs_graph_files


@pytest.fixture
def mirror(monkeypatch, offline):
    """A loopback server for the bytes in `mirror.files`. `mirror.asked` lists the requests."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            if self.path not in server.files:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Length", str(len(server.files[self.path]) + server.withheld))
            self.end_headers()
            self.wfile.write(server.files[self.path])

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.withheld = {}, [], 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("BELIEFSCOPE_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        yield server
        server.shutdown()


@pytest.fixture
def remote(mirror):
    """The lecture's graph, as a sample that lies on the mirror."""
    lecture = bs.gallery()["lecture"]
    files = {name: (lecture.folder / name).read_bytes() for name in lecture.files}
    mirror.files = {f"/owner/graphs/abc/data/{name}": data for name, data in files.items()}
    sums = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    sizes = {name: len(data) for name, data in files.items()}
    download = downloads.Download("owner/graphs", "abc", "data", sums, sizes)
    return dataclasses.replace(lecture, download=download)


def test_a_sample_is_downloaded_once(remote, mirror, capfd):
    assert remote.remote
    assert not remote.downloaded
    assert contents(remote.load()) == contents(bs.sample("lecture"))
    assert remote.downloaded
    remote.load()
    assert len(mirror.asked) == 2
    assert capfd.readouterr() == ("", "")


def test_progress_rises_to_the_total(remote):
    calls = []
    remote.load(lambda done, total: calls.append((done, total)))
    assert calls == sorted(calls)
    assert calls[0][0] < calls[-1][0] == calls[-1][1] == remote.download.size


def test_a_damaged_cache_is_mended(remote):
    remote.load()
    remote.download.path("edges.csv").write_bytes(b"source,target\n1,2\n")
    assert remote.load().edge_count == 14


@pytest.mark.parametrize(("fault", "message"), [("changed", "wrong checksum"), ("missing", "404"), ("cut", "internet")])
def test_a_failed_download_says_why_and_leaves_nothing(remote, mirror, fault, message):
    mirror.files = {path: data + b"9,1\n" for path, data in mirror.files.items() if fault != "missing"}
    mirror.withheld = 100 * (fault == "cut")
    with pytest.raises(bs.InputError, match=message):
        remote.load()
    assert not [path for path in downloads.cache_folder().rglob("*") if path.is_file()]


def test_a_cache_that_cannot_be_written_is_named(remote):
    downloads.cache_folder().write_bytes(b"")
    with pytest.raises(bs.InputError, match="BELIEFSCOPE_CACHE"):
        remote.load()


def test_offline_is_a_plain_message():
    with pytest.raises(bs.InputError, match=r"Cora could not be downloaded.*needs the internet"):
        bs.sample("cora")
    assert not bs.gallery()["cora"].downloaded


@needs_graph_files
@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("cora", (2708, 5278, 7, 1433)),
        ("citeseer", (3312, 4536, 6, 3703)),
        ("wisconsin", (251, 450, 5, 1703)),
    ],
)
def test_the_real_samples_come_from_their_recorded_sources(mirror, name, counts):
    with (GRAPH_FILES / "sources.tsv").open(encoding="utf-8") as file:
        mirror.files = {
            "/{github_repository}/{commit}/{path}".format(**row): (GRAPH_FILES / "real" / row["file"]).read_bytes()
            for row in csv.DictReader(file, delimiter="\t")
        }
    calls = []
    graph = bs.sample(name, progress=lambda done, total: calls.append(done))
    assert (len(graph), graph.edge_count, len(graph.classes), len(graph.feature_names)) == counts
    assert np.mean(graph.known) == pytest.approx(0.2, abs=0.01)
    assert calls == sorted(calls)
    assert calls[-1] == sum(len(mirror.files[path]) for path in mirror.asked)
