import pytest

from beliefscope import InputError
from beliefscope.exports import save


def test_if_one_file_fails_none_changes(tmp_path):
    (tmp_path / "good").write_text("old")
    with pytest.raises(InputError, match="below cannot be written"):
        save({tmp_path / "good": b"new", tmp_path / "new": b"new", tmp_path / "good" / "below": b"new"})
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_link_and_the_permissions_stay(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    save({tmp_path / "link": b"new", tmp_path / "a" / "b": b"deep"}, make_folders=True)
    assert ((tmp_path / "real").read_text(), (tmp_path / "real").stat().st_mode & 0o777) == ("new", 0o600)
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "a" / "b").read_text() == "deep"
