"""What people call their columns. Each list is in order of preference, in the spelling that `plain` gives."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache


def _words(text: str) -> tuple[str, ...]:
    return tuple(plain(word) for word in text.split())


@lru_cache(maxsize=100_000)
def parts(name: str) -> tuple[str, ...]:
    """The words of a name, without accents or capitals: "FromNodeId" is from, node, id."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)", " ", name[:200])
    bare = "".join(c for c in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W_]+", bare.casefold()))


def plain(name: str) -> str:
    return "".join(parts(name))


ENDS = tuple(
    tuple(pair.split("/"))
    for pair in """source/target from/to src/dst src/dest src/tgt src/trg source/destination source/dest
    origin/destination origin/dest start/end sender/receiver sender/recipient citing/cited
    sourceid/targetid fromid/toid parent/child
    ego/alter follower/followee follower/followed tail/head quelle/ziel von/nach von/zu von/an source/cible
    origine/destination de/vers origen/destino fuente/destino fuente/objetivo desde/hasta origem/destino
    de/para origine/destinazione sorgente/destinazione bron/doel van/naar fran/till zrodło/cel
    источник/цель откуда/куда 源/目标 起点/终点 始点/終点""".split()  # noqa: SIM905
)
_SOURCES = frozenset(source for source, _ in ENDS)
ID = _words("id node_id node vertex vertex_id nodes identifier identifiant key knoten noeud nœud sommet nodo узел 节点")
NAME = _words("name display_name full_name node_name label title shared_name nom nombre nome naam имя 名称")
SURE_CLASS = _words("class klasse classe clase класс 类别 true_class truth ground_truth gt")
LIKELY_CLASS = SURE_CLASS + _words(
    """label category group community club party faction team cluster partition target department kategorie
    catégorie categoria gruppe groupe grupo gruppo groep группа équipe equipo partei parti partido classes
    labels block"""
)
GROUPING = tuple(word for word in LIKELY_CLASS if word not in ("target", "label", "labels"))
CLASS = LIKELY_CLASS + _words("type kind value y")
SURE_WEIGHT = _words("weight weights edge_weight gewicht poids peso вес 权重")
WEIGHT = SURE_WEIGHT + _words("w wt value strength count frequency freq score")
PARTY = _words(
    """user person people friend friends neighbour neighbor member actor character author player student
    employee manager colleague partner contact city airport page paper gene protein word item who whom
    nominee nomination choice first second left right freund ami amigo"""
)
TIE = _words("tie ties tied link linked connected knows friend friends friendship advice")
NOT_WEIGHT = _words(
    """id key index time timestamp date year month day type kind class label sign distance length cost width
    size color colour layer relation edge column since until directed"""
)
MEASURE = _words(
    "age weight count score year value height income price amount number total size width f x feature feat word"
)
BOOKKEEPING = _words(
    """id suid uuid index idx row unnamed x y z pos position lat lon lng latitude longitude selected degree
    indegree outdegree centrality closnesscentrality betweenesscentrality eigencentrality eccentricity
    pagerank rank clustering reciprocated graphics timeset train test val mask split prediction predicted
    belief"""
)
DRAWING = _words("size width height shape opacity fill visibility locked tooltip image url layout polar")
"""In a table with positions, these say how to draw a node."""
COLOUR = _words("color colour couleur farbe")
EDGE_FILE = _words("edges edge edgelist links link arcs ties relations kanten liens aristas")
NODE_FILE = _words("nodes node nodelist vertices labels classes target attributes features knoten noeuds nodos")


def first_named(columns: Iterable[str], words: Sequence[str]) -> str:
    """The column whose name comes first among the words, or ""."""
    named = [column for column in columns if plain(column) in words]
    return min(named, key=lambda column: words.index(plain(column)), default="")


def mentions(name: str, words: Sequence[str]) -> bool:
    return any(part in words for part in parts(name))


def named_ends(names: Sequence[str]) -> tuple[str, str] | None:
    """The two names that say "source" and "target", perhaps with more words: from_id and to_id."""
    by_words: dict[tuple[str, ...], str] = {}
    for name in names[:100]:
        by_words.setdefault(parts(name), name)
    found = []
    for words, name in by_words.items():
        for rank, (source, target) in enumerate(ENDS if _SOURCES.intersection(words) else ()):
            partner = tuple(target if word == source else word for word in words)
            if source in words and partner in by_words:
                rest = [word for word in words if word != source and word not in ID]
                found.append((len(rest), rank, name, by_words[partner]))
    return min(found)[2:] if found else None


def paired_ends(names: Sequence[str]) -> tuple[str, str] | None:
    """Two of the first names that differ only by a number or letter: id_1 and id_2, Person A and Person B."""
    early = {parts(name): name for name in names[:4]}
    for words, name in early.items():
        for first, second in (("1",), ("2",)), (("a",), ("b",)), (("0",), ("1",)), ((), ("2",)):
            stem = words[: len(words) - len(first)]
            counts_on = any(parts(other) == (*stem, "3") for other in names)
            if stem and (*stem, *first) == words and (*stem, *second) in early and not counts_on:
                return name, early[*stem, *second]
    return None
