/** Text as LaTeX that pdflatex can set. The engine's exports/tex.py does the same, and a test holds the two equal. */

/** @param {string} pairs A character and its command, then the next. */
function table(pairs) {
  return new Map(pairs.split(/\s+/).map((pair) => [pair[0], pair.slice(1)]));
}

const WORDS =
  table(String.raw`\textbackslash ~textasciitilde ^textasciicircum <textless >textgreater |textbar ${"`"}textasciigrave
  …dots –textendash —textemdash ‘textquoteleft ’textquoteright “textquotedblleft ”textquotedblright £pounds €texteuro
  łl ŁL øo ØO ßss æae ÆAE œoe ŒOE ıi`);
/** These need the font encoding T1, as does the ogonek. */
const T1_WORDS = table('ðdh ÐDH þth ÞTH đdj ĐDJ ŋng ŊNG "textquotedbl');
const ACCENTS = table(
  "\u0300` \u0301' \u0302^ \u0303~ \u0304= \u0306u \u0307. \u0308\" \u030ar \u030bH \u030cv \u0323d \u0327c \u0326c \u0328k",
);
const MATHS =
  table(String.raw`α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu ν\nu
  ξ\xi οo π\pi ρ\rho ς\varsigma σ\sigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi
  Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΧX ×\times ÷\div −- ·\cdot ⋅\cdot ≈\approx ≠\neq
  ≤\leq ≥\geq ∝\propto →\rightarrow ←\leftarrow ∑\Sigma ∏\Pi ∈\in ∼\sim ∖\setminus ∣| ±\pm ∞\infty √\surd ′{}' °{}^\circ
  ₀_0 ₁_1 ₂_2 ²^2 ³^3`);

const ENGINE_NOTE =
  "% pdflatex prints ? for some characters here. Use LuaLaTeX or XeLaTeX, with a font that has them.\n";

/** One letter with its accents, or undefined if pdflatex cannot set it. @param {string} letter */
function command(letter) {
  if ("&%$#_{}".includes(letter)) return `\\${letter}`;
  if ("[]*".includes(letter)) return `{${letter}}`; // at the start of a row, \\ would take them for its options
  if (WORDS.has(letter)) return `\\${WORDS.get(letter)}{}`;
  if (T1_WORDS.has(letter)) return `{\\fontencoding{T1}\\selectfont\\${T1_WORDS.get(letter)}}`;
  if (MATHS.has(letter)) return `\\ensuremath{${MATHS.get(letter)}}`;
  const [base, ...marks] = letter.normalize("NFD");
  if (/[\p{Cc}\p{Z}]/u.test(base)) return " ";
  if (!(marks.length ? /[a-z]/i : /[!-~]/).test(base) || !marks.every((mark) => ACCENTS.has(mark))) return undefined;
  const accented = marks.reduce((inner, mark) => `\\${ACCENTS.get(mark)}{${inner}}`, base);
  return marks.includes("\u0328") ? `{\\fontencoding{T1}\\selectfont${accented}}` : accented;
}

/** @param {string} text */
export function escaped(text) {
  const letters = text.normalize("NFC").match(/\P{M}\p{M}*/gu) ?? [];
  const parts = letters.map((letter) => command(letter) ?? `\\ifdefined\\Umathcode\\relax ${letter}\\else?\\fi{}`);
  return parts.join("").replaceAll(/-(?=-)/g, "-{}");
}

/** A whole file, which says so if it needs another engine. @param {string} tex */
export function noted(tex) {
  return (tex.includes("\\Umathcode") ? ENGINE_NOTE : "") + tex;
}

/**
 * Shrunk, if need be, to the line's width and most of a slide's height. It needs graphicx, which Beamer loads.
 * @param {string} tex
 */
export function fitted(tex) {
  const across = String.raw`\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}`;
  const down = String.raw`\resizebox*{!}{\ifdim\totalheight>.8\textheight.8\textheight\else\totalheight\fi}`;
  return `\\noindent${across}{${down}{%\n${tex}}}\n`;
}
