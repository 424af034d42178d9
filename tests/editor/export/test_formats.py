import sys

import pytest

from hexwright.editor.export.formats import BY_SUFFIX, EXPORTERS
from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog.outputs import FileKind, write_output
from hexwright.schema.opening import save_scenario
from support.commands import run, run_apart

STARTS = {".png": b"\x89PNG", ".svg": b"<?xml", ".pdf": b"%PDF", ".m44": b"{"}


@pytest.mark.parametrize("suffix", STARTS)
def test_convert_and_render_both_write_each_format(skirmish, tmp_path, suffix):
    save_scenario(skirmish(size="standard"), source := tmp_path / "skirmish.yaml")
    converted, rendered = tmp_path / f"converted{suffix}", tmp_path / f"rendered{suffix}"
    run("convert", source, converted)
    run("render", source, "-o", rendered)
    assert converted.read_bytes().startswith(STARTS[suffix])
    assert rendered.read_bytes().startswith(STARTS[suffix])


def test_no_two_formats_share_an_ending():
    assert len(BY_SUFFIX) == sum(len(exporter.suffixes) for exporter in EXPORTERS)


def test_listing_the_formats_does_not_load_qt():
    script = "import sys, hexwright.cli.converting; print('PySide6' in sys.modules)"
    assert run_apart(command=[sys.executable, "-c", script]).stdout.split() == [b"False"]


def test_a_formats_own_kind_replaces_only_its_own_files(tmp_path):
    kind, path = FileKind("a roll call", b"ROLL"), tmp_path / "out"
    path.write_bytes(b"ROLL 1")
    assert write_output(path, b"ROLL 2", kind).read_bytes() == b"ROLL 1"
    path.write_bytes(b"%PDF")
    with pytest.raises(FileError, match="That is a PDF, and a roll call is not written over it"):
        write_output(path, b"ROLL 2", kind)
