"""Text as LaTeX that pdflatex can set. The player's slides/tex.js does the same, and a test holds the two equal."""

import re
import unicodedata

ENGINE_NOTE = "% pdflatex prints ? for some characters here. Use LuaLaTeX or XeLaTeX, with a font that has them.\n"


def _table(pairs: str) -> dict[str, str]:
    """From a character and its command, then the next."""
    return {pair[0]: pair[1:] for pair in pairs.split()}


_WORDS = _table(r"""\textbackslash ~textasciitilde ^textasciicircum <textless >textgreater |textbar `textasciigrave
    …dots –textendash —textemdash ‘textquoteleft ’textquoteright “textquotedblleft ”textquotedblright £pounds €texteuro
    łl ŁL øo ØO ßss æae ÆAE œoe ŒOE ıi""")
_T1_WORDS = _table('ðdh ÐDH þth ÞTH đdj ĐDJ ŋng ŊNG "textquotedbl')
"""These need the font encoding T1, as does the ogonek."""
_ACCENTS = _table("""\u0300` \u0301' \u0302^ \u0303~ \u0304= \u0306u \u0307. \u0308" \u030ar \u030bH \u030cv \u0323d
    \u0327c \u0326c \u0328k""")
_MATHS = _table(r"""α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu ν\nu
    ξ\xi οo π\pi ρ\rho ς\varsigma σ\sigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta
    Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΧX ×\times ÷\div −-
    ·\cdot ⋅\cdot ≈\approx ≠\neq ≤\leq ≥\geq ∝\propto →\rightarrow ←\leftarrow ∑\Sigma ∏\Pi ∈\in ∼\sim ∖\setminus ∣|
    ±\pm ∞\infty √\surd ′{}' °{}^\circ ₀_0 ₁_1 ₂_2 ²^2 ³^3""")


def escaped(text: str) -> str:
    r"""What pdflatex cannot set is kept for the engines that can.

    >>> print(escaped("α1 & Erdős"))
    \ensuremath{\alpha}1 \& Erd\H{o}s
    """
    letters: list[str] = []
    for character in unicodedata.normalize("NFC", text):
        if not unicodedata.category(character).startswith("M"):
            letters.append(character)
        elif letters:
            letters[-1] += character
    parts = (_command(letter) or rf"\ifdefined\Umathcode\relax {letter}\else?\fi{{}}" for letter in letters)
    return re.sub("-(?=-)", "-{}", "".join(parts))


def noted(tex: str) -> str:
    """A whole file, which says so if it needs another engine."""
    return ENGINE_NOTE * (r"\Umathcode" in tex) + tex


def _command(letter: str) -> str | None:
    """One letter with its accents, or None if pdflatex cannot set it."""
    if letter in "&%$#_{}":
        return f"\\{letter}"
    if letter in "[]*":  # at the start of a row, \\ would take them for its options
        return f"{{{letter}}}"
    if letter in _WORDS:
        return f"\\{_WORDS[letter]}{{}}"
    if letter in _T1_WORDS:
        return rf"{{\fontencoding{{T1}}\selectfont\{_T1_WORDS[letter]}}}"
    if letter in _MATHS:
        return rf"\ensuremath{{{_MATHS[letter]}}}"
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if unicodedata.category(base) in ("Cc", "Zs", "Zl", "Zp"):
        return " "
    if not base.isascii() or (marks and not base.isalpha()) or not _ACCENTS.keys() >= set(marks):
        return None
    for mark in marks:
        base = f"\\{_ACCENTS[mark]}{{{base}}}"
    return rf"{{\fontencoding{{T1}}\selectfont{base}}}" if "\u0328" in marks else base
