"""A site is written whole, and only ever over its own files."""

import json
import os
import subprocess
import sys

import pytest

from beliefscope import InputError
from beliefscope_ui.course.contents import contents
from beliefscope_ui.hosts.site import building, fetching
from beliefscope_ui.hosts.site.folder import LIST, write_site


def listing(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file() and p.name != LIST
    }


def test_a_rebuild_drops_its_old_files_and_keeps_the_owners(tmp_path):
    write_site(tmp_path, {"index.html": b"1", "old/deep/a.js": b"1", "shared/b.js": b"1"})
    (tmp_path / "CNAME").write_bytes(b"mine")
    (tmp_path / "shared" / "notes.txt").write_bytes(b"mine")
    write_site(tmp_path, {"index.html": b"2", "new/a.js": b"2"})
    assert listing(tmp_path) == {"index.html": b"2", "new/a.js": b"2", "CNAME": b"mine", "shared/notes.txt": b"mine"}
    assert not (tmp_path / "old").exists()


def test_a_file_of_the_owners_is_not_replaced(tmp_path):
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(InputError, match=r"did not write .*index\.html"):
        write_site(tmp_path, {"a.js": b"1", "index.html": b"1"})
    assert listing(tmp_path) == {"index.html": b"mine"}


def test_a_list_cannot_name_a_file_outside_the_folder(tmp_path):
    (outside := tmp_path / "outside.txt").write_bytes(b"mine")
    write_site(folder := tmp_path / "site", {"index.html": b"1"})
    (folder / LIST).write_text(json.dumps(["index.html", "../outside.txt", str(outside)]))
    write_site(folder, {"index.html": b"2"})
    assert outside.read_bytes() == b"mine"


def test_a_download_with_another_checksum_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(fetching, "run", lambda *_: (tmp_path / "crelt-1.0.0.tgz").write_bytes(b"other"))
    with pytest.raises(InputError, match="pinned checksum"):
        fetching.from_npm({"crelt": {"version": "1.0.0", "sha256": "0" * 64}}, tmp_path)


def refusal(folder, *arguments, **env):
    command = [sys.executable, "-m", "beliefscope_ui", "site", *arguments, "--output", folder]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 2
    return done.stderr


def test_without_npm_it_says_so_and_leaves_the_old_site_whole(tmp_path):
    write_site(folder := tmp_path / "site", {"index.html": b"old"})
    assert "npm is missing" in refusal(folder, PATH=str(tmp_path), BELIEFSCOPE_CACHE=str(tmp_path / "cache"))
    assert listing(folder) == {"index.html": b"old"}
    assert not list((tmp_path / "cache").iterdir())


def test_a_graph_that_is_too_large_is_sent_to_the_app(tmp_path):
    (edges := tmp_path / "chain.csv").write_text("source,target\n" + "".join(f"{n},{n + 1}\n" for n in range(3000)))
    said = refusal(tmp_path / "site", edges)
    assert "3,001 nodes" in said
    assert "app" in said
    assert not (tmp_path / "site").exists()


def test_the_studys_report_gets_a_page_only_when_asked_for(tmp_path):
    (lesson := tmp_path / "words.md").write_text("# Words alone\n")
    files = building.build(contents(lesson), {}, study=lambda: b"<p>The report")
    assert [data for name, data in files.items() if name.endswith("/study.html")] == [b"<p>The report"]
    assert b'href="experiments.html"' in files["words.html"]
    assert "experiments.html" in files
    assert "experiments.html" not in building.build(contents(lesson), {})
