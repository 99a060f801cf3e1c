// @ts-nocheck
/* global process */
/**
 * Run by Node.js, once: turns Pyodide's standard library and numpy into bytecode, which more than halves each visitor's
 * wait. Only the browser's own Python can do that. Its arguments are Pyodide's folder and numpy's wheel.
 */

const [folder, wheel] = process.argv.slice(2);
const { loadPyodide } = await import(`./${folder}/package/pyodide.mjs`);
const python = await loadPyodide();
python.FS.mkdir("/work");
python.FS.mount(python.FS.filesystems.NODEFS, { root: "." }, "/work");
python.runPython(String.raw`
import marshal, re
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile, ZipInfo

UNUSED = re.compile(
    r"/$|/tests/|_tests\.|/f2py/|/include/|\.dist-info/|\.(pyi|pxd|a)$|^encodings/(cp(?!437)|iso|mac_|koi)"
    r"|^(_pyrepl|doctest|ftplib|imaplib|mailbox|multiprocessing|pdb|poplib|pydoc|smtplib|wsgiref|xmlrpc)"
)
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # 1: never compared with a source

for source, target in (("${folder}/package/python_stdlib.zip", "stdlib.zip"), ("${wheel}", "numpy.zip")):
    with ZipFile(f"/work/{source}") as old, ZipFile(f"/work/{target}", "w") as new:
        for name in old.namelist():
            if UNUSED.search(name):
                continue
            data = old.read(name)
            if name.endswith(".py"):
                name, data = name + "c", HEADER + marshal.dumps(compile(data, name, "exec", optimize=2))
            new.writestr(ZipInfo(name), data)
`);
