"""Copies the libraries that the player ships from node_modules, so that users need no npm. Run it after changing a pin.

Each becomes an ES module that opens with its licence, since a one-file lesson carries modules and nothing else.
"""

import base64
import io
import json
import re
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

ROOT = Path(__file__).parent.parent
MODULES = ROOT / "node_modules"
VENDOR = ROOT / "ui" / "beliefscope_ui" / "player" / "vendor"

# ASCII, accents, Greek, their mathematical italics, and the signs of a course on inference.
# The system has the rest.
GLYPHS = subset.parse_unicodes(
    "20-7E A0 AC AF B1 B7 D7 F7 2C6 2DC 302-304 391-3A9 3B1-3C9 3D5 3F5 2016 2026 2032-2033 2061-2064 210E 2113 211D "
    "2190-2194 21D2 21D4 2200 2202-2209 220F 2211-2212 2216-221A 221D-221E 2223 2225 2227-222B 223C 2248 2260-2261 "
    "2264-2265 2282 2286 2299 22A4 22C5 22EF 27E8-27E9 1D434-1D467 1D4A9 1D53C 1D6FC-1D719"
)


def _read(package: str, path: str) -> str:
    return (MODULES / package / path).read_text(encoding="utf-8")


def _notice(package: str) -> str:
    licence = next((MODULES / package).glob("LICENSE*")).read_text(encoding="utf-8").strip()
    version = json.loads(_read(package, "package.json"))["version"]
    return f"// @ts-nocheck\n/*! {package} {version}, copied by tools/vendor.py.\n\n{licence}\n*/\n"


def _font(package: str) -> str:
    font = TTFont(MODULES / package / "files" / "noto-sans-math-latin-400-normal.woff2", recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(layout_features=["ssty"], hinting=False))
    cutter.populate(unicodes=GLYPHS)
    cutter.subset(font)
    font.save(file := io.BytesIO())
    return base64.b64encode(file.getvalue()).decode()


def files() -> dict[str, str]:
    font = "@fontsource/noto-sans-math"
    return {
        "temml.js": f"{_notice('temml')}{_read('temml', 'dist/temml.min.js')}\nexport default temml;\n",
        "temml.css": re.sub(r"(?s)^.*?@font-face \{.*?\}\s*", "", _read("temml", "dist/Temml-Local.css")),
        "gifenc.js": _notice("gifenc") + _read("gifenc", "dist/gifenc.esm.js").partition("//# sourceMappingURL")[0],
        "client-zip.js": _notice("client-zip") + _read("client-zip", "index.js"),
        "maths-font.js": f'{_notice(font)}export default "{_font(font)}";\n',
    }


if __name__ == "__main__":
    for name, text in files().items():
        (VENDOR / name).write_text(text, encoding="utf-8")
