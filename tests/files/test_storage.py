import gzip
import os

import pytest

from pushfold import InputError
from pushfold.files.storage import MEGABYTE, read_text, replacing, write_text

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX links and permissions")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "cannot be read"),
        (b" " * (MEGABYTE + 1), "limit of 1 MB"),
        (gzip.compress(bytes(range(256))), "not a text"),
    ],
    ids=["missing", "large", "binary"],
)
def test_a_file_that_cannot_be_read_is_named(tmp_path, content, words):
    path = tmp_path / "spot.toml"
    if content:
        path.write_bytes(content)
    with pytest.raises(InputError, match=words) as refusal:
        read_text(path, max_megabytes=1)
    assert refusal.value.field == str(path)


@pytest.mark.parametrize(
    "text", ["", "22+AJs-A2s +AKo-", " " * 300_000 + "Zoë"], ids=["empty", "range", "late"]
)
def test_plain_utf8_is_never_taken_for_another_encoding(tmp_path, text):
    write_text(tmp_path / "file", text)
    assert read_text(tmp_path / "file", max_megabytes=1) == text


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "solved.json"
    write_text(path, "old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="No space left"):
        write_text(path, "new")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("solved.json", "old")]


@pytest.mark.parametrize("name", [".", "no-such-folder/solved.json"])
def test_a_place_that_cannot_hold_a_file_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="cannot be written"):
        write_text(tmp_path / name, "text")


@posix_only
def test_replacing_a_file_keeps_its_links_and_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    link.symlink_to(real)
    write_text(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "José", "Søren", "João", "Íñigo"])
def test_a_short_file_keeps_its_accents_and_euro_signs(tmp_path, name, encoding):
    text = f'stacks = [10, 10]\npayouts = "€60, €40"\nnames = ["{name}", "Bob"]\n'
    (tmp_path / "file").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "file", max_megabytes=1) == text


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    write_text(tmp_path / "file", "old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # Permissions do not bind an administrator.
    with pytest.raises(InputError, match="read-only"):
        write_text(tmp_path / "file", "new")
    assert (tmp_path / "file").read_text() == "old"


def test_two_writers_of_one_file_do_not_mix(tmp_path):
    path = tmp_path / "rows.csv"
    with replacing(path, keep_partial=True) as slow:
        print("slow", file=slow, flush=True)
        with replacing(path, keep_partial=True) as quick:
            print("quick", file=quick)
        assert path.read_text() == "quick\n"
    assert [file.read_text() for file in tmp_path.iterdir()] == ["slow\n"]


@pytest.mark.parametrize(("done", "kept"), [("a row", ["a row"]), ("", [])])
def test_a_stopped_writer_may_keep_what_it_got_done(tmp_path, done, kept):
    def stopped():
        with replacing(tmp_path / "rows.csv", keep_partial=True) as file:
            file.write(done)
            raise KeyboardInterrupt

    write_text(tmp_path / "rows.csv", "old")
    with pytest.raises(KeyboardInterrupt):
        stopped()
    assert (tmp_path / "rows.csv").read_text() == "old"
    assert [file.read_text() for file in tmp_path.glob("rows.csv.*.partial")] == kept
