"""From files to tables: each file's format is told from its contents, with its suffix as a hint."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from beliefscope.core.errors import InputError
from beliefscope.formats import limits
from beliefscope.formats.archives import Unpacker
from beliefscope.formats.arrays import read_arrays, read_matrix_market
from beliefscope.formats.choices import Choices
from beliefscope.formats.delimited import read_delimited
from beliefscope.formats.dot import read_dot
from beliefscope.formats.excel import read_workbook
from beliefscope.formats.files import File, UnsupportedError
from beliefscope.formats.gml import read_gml
from beliefscope.formats.grids import read_grid
from beliefscope.formats.linqs import read_linqs
from beliefscope.formats.lists import read_neighbours, read_typed_edges, unbracketed
from beliefscope.formats.markup import read_gexf, read_graphml
from beliefscope.formats.node_link import read_json
from beliefscope.formats.pajek import read_pajek
from beliefscope.formats.table import Table, Tables, listed

_ADVICE = "Save the graph as CSV, Excel (.xlsx), GraphML, GEXF, GML, JSON or Pajek."
_OTHER_BYTES = {
    rb"\xd0\xcf\x11\xe0": "an old Office document",
    rb"\x80[\x02-\x05]": "a pickle, and loading one could run code",
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"MATLAB 7": "a MATLAB 7.3 file, which is read once it is saved with -v7",
    rb"PAR1\x15|\x89HDF|SQLite format|ARROW1\0|RDX\d\n": "in a binary format that is not read",
    rb"Rar!\x1a|7z\xbc\xaf": "an archive that must be unpacked first",
    rb"\{\\rtf": "rich text",
}
_OTHER_TEXT = {
    r"nodedef>": "in the GDF format",
    r"dl(\s*\n|[\s,]+n[rcm]?\s*=)": "in UCINET's DL format",
    r"\*node data": "in NetDraw's VNA format",
    r"(c\b.*\n)*p (edge|col|sp|max|min) \d+ \d+": "in the DIMACS format",
    r"leda\.graph|\(tlp |>>(graph|sparse)6<<": "in the LEDA, Tulip or graph6 format",
    r"<!doctype html|<html": "a web page",
    r"version https://git-lfs": "a Git LFS pointer to a file, not the file",
}
_OTHER_NAMES = {
    r"\.lgl$": "in the LGL format",
    r"\.(metis|g6|s6)$": "in the METIS or graph6 format",
    r"\.(cmty|circles)(\.|$)": "a list of groups that overlap",
}
_LGL = r"(# \S+\n([^\s,;]+( [\d.]+)?\n)++){2}"
_DOT = r"(?s:\s++|//[^\n]*+|/\*.*?\*/)*+(strict\s+)?(di)?graph\b[^\n\[,;]{0,100}\s*\{"
_XML = r"<(\?xml|!--|!doctype|(\w+:)?(graphml|gexf)\b)"
_GML = r"((creator\s|version\s|comment\s|#)((?!graph\s*\[).)*+\s*+)*+graph\s*\["
_PAJEK = r"\*\s*(vertices|network|partition|vector|arcs|edges)\b(?![*,;])"
_JSON = r"""\{\s*(["}]|('[^']*'|\d+)\s*:)|\[\s*[\[{]"""
_CLUTTER = r"(^|/)(__MACOSX/|\.|~\$|thumbs\.db$|desktop\.ini$)"
_PAPERWORK = r"read_?me|licen[cs]e|copying|citation|changelog|\.(md|rst|toml|ya?ml|bib|py|r|m|ipynb|js|css|sh)$"


def parse(files: Sequence[File], choices: Choices | None = None) -> Tables:
    """Read the files into tables. This is the slow part, and of the choices it needs only the encoding."""
    if not files:
        raise InputError("No file was given.")
    ordered = sorted(files, key=lambda file: file.name)
    limits.check(sum(len(file.data) for file in files), limits.BYTES, "bytes", " and ".join(f.name for f in ordered))
    parser = _Parser(choices.encoding if choices else None, [], Unpacker())
    try:
        tables = [table for file in ordered for table in parser.tables(file)]
    except RecursionError:
        raise InputError(f"{listed(file.name for file in ordered)}: too many levels of nesting.") from None
    return Tables(tuple(tables), tuple(parser.notes), ordered[0].stem)


@dataclass
class _Parser:
    encoding: str | None
    notes: list[str]
    unpacker: Unpacker

    def tables(self, file: File, depth: int = 0) -> list[Table]:
        if file.data.startswith(b"\x93NUMPY"):
            return read_arrays(file, [File("adjacency.npy", file.data)], self.notes)
        if file.data.startswith(b"MATLAB 5"):
            return read_arrays(file, [], self.notes)
        if file.data.startswith(b"\xd0\xcf\x11\xe0") and file.suffix not in (".doc", ".ppt", ".db"):
            return read_workbook(file, [], self.notes)
        members = self.unpacker.members(file)
        if members is None:
            return self._from_text(file, text_of(file, self.encoding))
        names = [member.name for member in members]
        if "xl/workbook.xml" in names or b"opendocument.spreadsheet" in file.data[:200] or file.suffix == ".ods":
            return read_workbook(file, members, self.notes)
        if names and all(name.endswith(".npy") for name in names):
            return read_arrays(file, members, self.notes)
        if "[Content_Types].xml" in names or "mimetype" in names or file.suffix in (".gephi", ".cys", ".pt"):
            raise UnsupportedError(f"{file.name} is a kind of document that is not read. {_ADVICE}")
        limits.check(depth + 1, limits.ARCHIVE_NESTING, "archives within archives", file.name)
        return self._from_archive(file, members, depth + 1)

    def _from_archive(self, archive: File, members: list[File], depth: int) -> list[Table]:
        """The tables of all the members, passing over whatever only accompanies the data."""
        members = [member for member in members if not re.search(_CLUTTER, member.name, re.I)]
        tables, passed = [], []
        for member in sorted(members, key=lambda member: member.name):
            if len(members) == 1:
                return self.tables(member, depth)
            try:
                found = [] if _is_paperwork(member) else self.tables(member, depth)
            except UnsupportedError:
                found = []
            tables += [table.replace(optional=True) for table in found]
            passed += [] if found else [member.name]
        if not tables:
            raise InputError(f"{archive.name} holds no graph. Its files: {listed(passed) or 'none'}.")
        if passed:
            self.notes.append(f"Left out {listed(passed)} in {archive.name}.")
        return tables

    def _from_text(self, file: File, text: str) -> list[Table]:
        name, suffix = file.name, file.suffix
        start = re.sub(r"\A(\s++|[#%].*+)*+", "", text[:100_000])[:5000]

        def opens(pattern: str) -> bool:
            return re.match(pattern, start, re.I) is not None

        others = [kind for pattern, kind in _OTHER_TEXT.items() if opens(pattern)]
        others += [kind for pattern, kind in _OTHER_NAMES.items() if re.search(pattern, name, re.I)]
        if others or (re.match(_LGL, text) and re.search(r"(?m)^[^\s#]+$| \d+\.\d+$", start)):
            raise UnsupportedError(f"{name} is {[*others, 'in the LGL format'][0]}, which is not read. {_ADVICE}")
        if opens(_DOT):
            return read_dot(name, text)
        if opens(_XML) or suffix in (".graphml", ".gexf", ".xml"):
            root = re.search(r"<(?:\w+:)?(graphml|gexf)\b", text)
            if not root:
                raise UnsupportedError(f"{name} is neither GraphML nor GEXF. {_ADVICE}")
            return read_graphml(name, text) if root[1] == "graphml" else read_gexf(name, text)
        if opens(r"\[\s*\[\s*\d") and (rows := unbracketed(text)):
            return read_grid(read_delimited(name, rows, self.notes), self.notes)
        if opens(_JSON) or suffix in (".json", ".cyjs"):
            return read_json(name, text, self.notes)
        if opens(_PAJEK) or suffix in (".paj", ".clu", ".vec"):
            return read_pajek(file, text, self.notes)
        if opens(_GML) or suffix == ".gml":
            return read_gml(name, text)
        if suffix in (".cites", ".content"):
            return read_linqs(name, text, suffix == ".cites")
        if re.match(r"\s*%+MatrixMarket", text):
            return read_matrix_market(name, text)
        if suffix in (".sif", ".adjlist") or re.match(r"#.*\n# GMT ", text):
            return read_neighbours(name, text, has_relation=suffix == ".sif")
        if suffix in (".xlsx", ".zip", ".npz", ".gz") and not re.search(r"[,;\t].*\n", start):
            raise InputError(f"{name} is not really a {suffix} file. It may be damaged.")
        return read_typed_edges(name, text) or read_grid(read_delimited(name, text, self.notes), self.notes)


def text_of(file: File, encoding: str | None) -> str:
    """The text, if the file is text at all, without a fence around it."""
    limits.check(len(file.data), limits.BYTES, "bytes", file.name)
    for magic, kind in _OTHER_BYTES.items():
        if re.match(magic, file.data):
            raise UnsupportedError(f"{file.name} is {kind}. {_ADVICE}")
    text = file.text(encoding)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise UnsupportedError(f"{file.name}, line {line}: this is binary data, not text. {_ADVICE}")
    if fenced := re.match(r"\s*```.*", text):
        text = text[fenced.end() :].rstrip().removesuffix("```")
    if not text or text.isspace():
        raise UnsupportedError(f"{file.name} is empty.")
    return text.removesuffix("\x1a")


def _is_paperwork(file: File) -> bool:
    """Whether a file in an archive only accompanies the data: by its name, or because it is in sentences."""
    if re.search(_PAPERWORK, file.name.rpartition("/")[2], re.I):
        return file.suffix not in (".csv", ".cites", ".content")
    lines = [line for line in file.data[:5000].splitlines() if line.strip() and line[:1] not in b"#%"]
    wordy = [line for line in lines if len(re.findall(rb" [a-z]{2,}\b", line)) >= 5 and b"\t" not in line]
    return file.suffix in ("", ".txt") and len(wordy) > len(lines) / 3
