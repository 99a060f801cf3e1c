"""Edge tables and matrices, as programs save them and people type them."""

import itertools
import unicodedata

import pytest

from beliefscope import InputError
from reading_support import edges, reading

PATH = "a-b b-c"
WEIGHTED = "a-b:1.5 b-c:2"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a,b\nb,c", PATH),
        ("a b\nb c\n", PATH),
        ("  a   b\n  b\tc  \n\n", PATH),
        ("a|b\rb|c\r", PATH),
        ("a,b\nc,d\n", "a-b c-d"),
        ("a b\nc d\nd e\ne c\n", "a-b c-d c-e d-e"),
        ("a,b\n", "a-b"),
        ("s,u\nu,v\nv,t\n", "s-u t-v u-v"),
        ("n1,n2\nn3,n4\nn4,n5\n", "n1-n2 n3-n4 n4-n5"),
        ("Node 1,Node 2\nNode 2,Node 3\n", "Node 1-Node 2 Node 2-Node 3"),
        ("1\t\t2\n100\t3\n", "1-2 3-100"),
        ("SOURCE , TARGET \na , b\nb , c\n", PATH),
        ("u,v\na,b\nb,c\n", PATH),
        ("Quelle;Ziel;Gewicht\na;b;1,5\nb;c;2\n", WEIGHTED),
        ("Источник,Цель\na,b\nb,c\n", PATH),
        ("Person A,Person B\na,b\nb,c\n", PATH),
        ("character1,character2\nAl,Bo\nBo,Cy\n", "Al-Bo Bo-Cy"),
        ("Who,Whom\nAl,Bo\nBo,Cy\nCy,Al\n", "Al-Bo Al-Cy Bo-Cy"),
        ("Kuka,Kenet\n1,2\n", "1-2"),
        ("user,friend\nAl,Bo\nBo,Cy\n", "Al-Bo Bo-Cy"),
        ("name,friend\nAl,Bo\nAl,Cy\n", "Al-Bo Al-Cy"),
        ("id,parent_id\n1,2\n2,3\n", "1-2 2-3"),
        ("node,neighbour\n1,2\n1,3\n", "1-2 1-3"),
        ("weight,target,source\n1.5,b,a\n2,c,b\n", WEIGHTED),
        ("From,To,Emails\na,b,1.5\nb,c,2\n", WEIGHTED),
        ("from_id,to_id,year\na,b,1999\nb,c,2001\n", PATH),
        ("source,target,source_name,target_name\na,b,x,y\nb,c,y,z\n", PATH),
        (",source,target\n0,a,b\n1,b,c\n", PATH),
        ('"","V1","V2"\n"1","a","b"\n"2","b","c"\n', PATH),
        ('"","V1","V2"\n"1",1,2\n"2",2,3\n"3",3,4\n', "1-2 2-3 3-4"),
        ('"from" "to" "weight"\n"1" "a" "b" 1.5\n"2" "b" "c" 2\n', WEIGHTED),
        ("0,1\nAl,Bo\nBo,Cy\n", "Al-Bo Bo-Cy"),
        ("Source,Target,Type,Id,Label,timeset,Weight\na,b,Directed,0,,,1.5\n", "a>b:1.5"),
        ("Source,Target,Type\na,b,Undirected\nb,c,Undirected\n", PATH),
        ("Source,Target,Type\na,b,Directed\nb,c,Undirected\n", "a>b b>c c>b"),
        ("source,target,directed\na,b,TRUE\nb,c,TRUE\n", "a>b b>c"),
        ("source,target,directed\na,b,false\nb,c,false\n", PATH),
        ("source,target,directed\na,b,1\nb,c,0\n", "a>b b>c c>b"),
        ("source,target,directed\na,b,0\nb,c,0\n", PATH),
        ("source,target,Is directed?,n\na,b,yes,1\nb,c,,1\n", "a>b b>c"),
        ("Quelle;Ziel;Directed;Gewicht\na;b;WAHR;1,5\nb;c;FALSCH;2\n", "a>b:1.5 b>c c>b"),
        ("source,target,type\na,b,1\nb,c,0\n", PATH),
        ("source,target,Type,Direction\na,b,,Directed\n", "a>b"),
        ("source,target,since\na,b,2015\nb,c,2016\n", PATH),
        ("x,y\nann,bo\nbo,cy\ndi,ed\n", "ann-bo bo-cy di-ed"),
        ("A,B\nAnn,Bo\nBo,Cy\n", "Ann-Bo Bo-Cy"),
        ("source,target,weight\n#a,b\nb,c,2\nc,d\n#d,e,3\n", "#a-b #d-e:3 b-c:2 c-d"),
        ('source,target,tweet\na,b,"Hello\n#world"\n# a "remark\nb,c,"Bye\n% now"\n', PATH),
        ("source,target\nAnn\u00a0Lee,\u200bb\n\ufeffsource,target\nAnn Lee,c\nb,c\n", "Ann Lee-b Ann Lee-c b-c"),
        ("a -> b; b -> c", "a>b b>c"),
        ("a -> b -> c # a chain\n", "a>b b>c"),
        ("a->b:1,5\nb->c:2\n", "a>b:1.5 b>c:2"),
        ("Ann: Bo, Cy\nBo: Cy Lee\n", "Ann-Bo Ann-Cy Bo-Cy Lee"),
        ("# one, two\na: b c\nb: c\n", "a-b a-c b-c"),
        ('source,target\na,5" nail\n# a remark\na,b\n', '5" nail-a a-b'),
        ("edges = {(1, 2), (2, 3)}", "1-2 2-3"),
        ("OutEdgeView([(np.int64(1), np.int64(2))])", "1-2"),
        ("EdgeDataView([('a', 'b', {'weight': np.float64(1.5)}), ('b', 'c', {'weight': 2})])", WEIGHTED),
        ("{A-1},{B-2}\n{B-2},{C-3}\n", "{A-1}-{B-2} {B-2}-{C-3}"),
        (";a;b;c\na;0;1,250;0\nb;1,250;0;2\nc;0;2;0\n", "a-b:1.25 b-c:2"),
        ("source,target,type\na,b,friend\nb,c,foe\n", PATH),
        (
            "# Directed graph x.txt\n# Nodes: 3\n# FromNodeId\tToNodeId\n1\t2\n3\t2\n",
            "1>2 3>2",
        ),
        ("% sym posweighted\n% 2 3 3\n1 2 4 1234567890\n2 3 1 1234567899\n", "1-2:4 2-3"),
        ("1 2 1082040961\n2 3 1082155839\n", "1-2 2-3"),
        ("# source, target, weight\na,b,1.5\nb,c,2\n", WEIGHTED),
        ("1 2\n#2 9\n2 3 # the last\n# the end\n", "1-2 2-3"),
        ("#a,#b\n#b,#c\n", "#a-#b #b-#c"),
        ("source,target\n#a,b\n# a remark\nb,c\n", "#a-b b-c"),
        ("sep=;\nsource;target\na;b\nb;c\n", PATH),
        ("Our club, as of May\n\nsource,target\na,b\n\n,\nb,c\n", PATH),
        ("Our club,,\n,,\na,b,1.5\nb,c,2\n", WEIGHTED),
        ("Club\na;b\nb;c\n", PATH),
        ("Exported:,today\nBy:,me\n\nWho,Whom,Times\na,b,1.5\nb,c,2\n", WEIGHTED),
        (",,\n,source,target\n,a,b\n,b,c\n", PATH),
        ("source,target,weight\na,b,1.5\nb,c,2\nTotal,,3.5\n", WEIGHTED),
        ("source,target\na,b\nsource,target\nb,c\n", PATH),
        ("source,target\nsource,target\nsource,a\n", "a-source source-target"),
        ("source,target,\na,b,\nb,c,,\n", PATH),
        ("a b 1.5\nb c\n", "a-b:1.5 b-c"),
        ("a b 1,5\nb c 2,0\n", WEIGHTED),
        ("a;b;1,5\nb;c;2\n", WEIGHTED),
        ('a,b,"1,5"\nb,c,2\n', WEIGHTED),
        ('a,b,"1,234.5"\nb,c,2\n', "a-b:1234.5 b-c:2"),
        ("a;b;1.234,5\nb;c;1 000\n", "a-b:1234.5 b-c:1000"),
        ("a;b;1,250\nb;c;2\n", "a-b:1.25 b-c:2"),
        ("Ann Lee,Bo van Dam\nBo van Dam,Cy\n", "Ann Lee-Bo van Dam Bo van Dam-Cy"),
        ("Lee, Ann\tDam, Bo\nDam, Bo\tCy\n", "Cy-Dam, Bo Dam, Bo-Lee, Ann"),
        ("Lee, Ann;Dam, Bo\nDam, Bo;Fox, Cy\n", "Dam, Bo-Fox, Cy Dam, Bo-Lee, Ann"),
        ('"Lee, Ann", "Bo ""B"""\n', 'Bo "B"-Lee, Ann'),
        ('"Ann Lee"  "Bo"\n"Bo" Cy\n', "Ann Lee-Bo Bo-Cy"),
        ('source,target\n"a\nb",5" nail\n', '5" nail-a\nb'),
        ("<b>x</b>,R&D\nR&D,$x$\n$x$,*x*\n*x*,=1+1\n", "$x$-*x* $x$-R&D *x*-=1+1 <b>x</b>-R&D"),
        ("source,target\n'=1+1,''a\n'tis,'-1\n", "'a-=1+1 'tis--1"),
        ("source,target\nNA,null\n007,7\n", "007-7 NA-null"),
        ("```csv\nsource,target\na,b\nb,c\n```\n", PATH),
        ("| source | target |\n|---|:--:|\n| a | b |\n| b | c |\n", PATH),
        ("a -> b\nb->c\n", "a>b b>c"),
        ("a -- b -- c;\n", PATH),
        ("a --- b\nb <--> c\n", PATH),
        ("a => b\nc <- b\nd ← c\n", "a>b b>c c>d"),
        ('a -- b [label="x, y", weight=1.5];\nb -- c [weight="2"];\n', WEIGHTED),
        ("a -> b [color=red, weight=2]\nb -> c\n", "a>b:2 b>c"),
        ("a - b weight=1.5\nb - c (weight 2)\n", WEIGHTED),
        ("a -> Big W 2\nBig W 2 -> c w=3\n", "a>Big W 2 Big W 2>c:3"),
        ("x=1 -> x=2\nx=2 -> score=3\n", "x=1>x=2 x=2>score=3"),
        ("A- -> B-: 2\nB- -> C-, 3\nC- -> D- weight=4\n", "A->B-:2 B->C-:3 C->D-:4"),
        ("x=1 - x=2\nx=2 - score=3\n", "score=3-x=2 x=1-x=2"),
        ("1\t->\t2\n2\t->\t3\n", "1>2 2>3"),
        ("source -> target\na -> b\nb -> c\n", "a>b b>c"),
        ("From -> To: weight\nAnn -> Tom: 2\nTom -> Cy: 3\n", "Ann>Tom:2 Tom>Cy:3"),
        ("from -> to (weight)\nAnn -> Bo (2)\nBo -> Cy (3)\n", "Ann>Bo:2 Bo>Cy:3"),
        ("source -> target\n", "source>target"),
        ("start -> end\na -> end\n", "a>end start>end"),
        ("from,dir,to\na,->,b\nb,<-,c\n", "a>b c>b"),
        ("to,from,dir\nb,a,->\nc,b,<-\n", "a>b c>b"),
        ("gene,link,partner,km\na,→,b,2\nb,--,c,3\n", "a>b:2 b>c:1.5 c>b:1.5"),
        ("source,target,note\na,b,--\nb,c,-\n", PATH),
        ("1 -> 2 -> 3\n3 -> 4 -> 5\n", "1>2 2>3 3>4 4>5"),
        ('a -> b -> "1"\n', "a>b b>1"),
        ("Ann -> Acme Inc.\nBo -> Ann\n", "Ann>Acme Inc. Bo>Ann"),
        ("1,->,2,1.5\n3,<-,2,2\n", "1>2:1.5 2>3:2"),
        ("rent -> total cost: 2\nfood -> total cost: 3\n", "food>total cost:3 rent>total cost:2"),
        ("York -> Leeds\nLeeds -> York Minster\n", "Leeds>York Minster York>Leeds"),
        ('a -> "b: likes"\nb -> c\n', "a>b: likes b>c"),
        ("T -> Student 1\nT -> Student 2\n", "T>Student 1 T>Student 2"),
        ("Intro -> CS 101\nCS 101 -> CS 201\n", "CS 101>CS 201 Intro>CS 101"),
        ("Latin -> Latin 2\nLatin 2 -> Latin 3\n", "Latin>Latin 2 Latin 2>Latin 3"),
        ("CS 1 -> CS 2 3\nCS 2 -> CS 3 4\n", "CS 1>CS 2:3 CS 2>CS 3:4"),
        ("Ann Lee -> Apollo 13\nAnn Lee -> Big\n", "Ann Lee>Apollo 13 Ann Lee>Big"),
        ("Rome -> Bern 980\nNew York -> Rome 215\n", "New York>Rome:215 Rome>Bern:980"),
        ("1 -> 2 5\n1 -> 3 7\n", "1>2:5 1>3:7"),
        ("user:1 -> user:2\nuser:2 -> user:3\n", "user:1>user:2 user:2>user:3"),
        ("web:80 -> db:5432\n", "web:80>db:5432"),
        ("Ann->Bo:2\nAnn->Cy:1,5\nAnn->Di:3\n", "Ann>Bo:2 Ann>Cy:1.5 Ann>Di:3"),
        ("a-b:1.5\nb-c:2\n", WEIGHTED),
        ('"u:1" -> "u:2"\n"u:2" -> "Room 3"\n', "u:1>u:2 u:2>Room 3"),
        ('"A - x" -> "B # y" 2\n"A -> z" -> "B # y":3\n', "A - x>B # y:2 A -> z>B # y:3"),
        ('5" nail -> 6" nail\n', '5" nail>6" nail'),
        ("a -> b // best friend\nb -> c\n", "a>b b>c"),
        ("Peru -> Peru City\nPeru -> Ica\n", "Peru>Ica Peru>Peru City"),
        ("ls -l -> grep\ngrep -> wc -l\n", "grep>wc -l ls -l>grep"),
        ('"Lee, K" -> a\na -> b\n', "a>b Lee, K>a"),
        ('"A->G",x\n"C->T",x\n', "A->G-x C->T-x"),
        ("a —> b\nb - > c\n", "a>b b>c"),
        ("a => b, c <- b", "a>b b>c"),
        ("a - b, b - c", PATH),
        ("a-b: 1.5\nb-c: 2\n", WEIGHTED),
        ("a-b (1.5)\nb-c (2)\n", WEIGHTED),
        ("a -> b\t2\nb -> c with weight 3\n", "a>b:2 b>c:3"),
        ("1. a -> b\n2. b -> c\n", "a>b b>c"),
        ("- a -> b\n- b -> c\n", "a>b b>c"),
        ("1. FC -> a\na -> b\n", "1. FC>a a>b"),
        ("a - b = 1.5\nb - c = 2\n", WEIGHTED),
        ("a - b (1.5)\nb - c [2]\n", WEIGHTED),
        ("Fig (1) -> Fig (2)\nFig (2) -> Fig\n", "Fig (1)>Fig (2) Fig (2)>Fig"),
        ('a -> "Fig (1)"\na -> "Lee, K"\n', "a>Fig (1) a>Lee, K"),
        ("-1 -> -2\n-2 -> 3\n", "-2>3 -1>-2"),
        ("a-b\nb-c\n", PATH),
        ("Ann-Marie Bo\nBo Jean-Luc\n", "Ann-Marie-Bo Bo-Jean-Luc"),
        ("a - b: 1.5\nb - c: 2\n", WEIGHTED),
        ("[(1, 2), (2, 3, 0.5)]", "1-2 2-3:0.5"),
        ("('a', 'b')\n('b', 'c')\n", PATH),
        ("a b {'weight': 1.5, 'kind': 'x'}\nb c {'weight': np.float64(2.0)}\n", WEIGHTED),
        ("a b {}\nb c {}\n", PATH),
        ("a,b,1\nb,a,0.5\nb,c,2\nc,c,9\na,c,0\n", WEIGHTED),
        ("a,b\nb,a\na,b\nb,c\n", PATH),
        (",a,b,c\na,0,1.5,0\nb,1.5,0,2\nc,0,2,0\n", WEIGHTED),
        ("name;c;a;b\na;;;1,5\nb;2;1,5;\nc;;;2\n", WEIGHTED),
        (",a,b,c\na,-,x,\nb,,-,x\nc,,,-\n", "a>b b>c"),
        (",A,B\na,0,1\nb,1,0\n", "a-b"),
        ("Friends, 2024\n\na,b\nb,c\n", PATH),
        ("Friends of the club\na b\nb c\n", PATH),
        ("a,b\n\nx,y\ny,z\n", "a-b x-y y-z"),
        ("a: b, c\nb: c\nc:\n", "a-b a-c b-c"),
        ("SUID,interaction,shared name\n80,pp,a (pp) b\n81,pp,b (pp) c\n", PATH),
        (f"{1:.18e} {2:.18e}\n{2:.18e} {30:.18e}\n", "1-2 2-30"),
        ("start,a\na,end\nstart,end\n", "a-end a-start end-start"),
        (",0,1\n0,0,1\n1,1,0\n", "0-1"),
        ("a b c\na 0 1 0\nb 1 0 1\nc 0 1 0\n", PATH),
        ("a,b,c\n0,1,0\n1,0,1\n0,1,0\n", PATH),
        ('"","V1","V2","V3"\n"1",0,1,0\n"2",1,0,1\n"3",0,1,0\n', "1-2 2-3"),
        ("0 1 0\n1 0 1\n0 1 0\n", "0-1 1-2"),
        ("[[0, 1, 0], [1, 0, 1], [0, 1, 0]]", "0-1 1-2"),
        ("0.0e+00 2.0e+00\n2.0e+00 0.0e+00\n", "0-1:2"),
        ("0 1\n1 2\n", "0-1 1-2"),
        ("1 2 1\n2 3 1\n3 1 2\n", "1-2 1-3:2 2-3"),
        ("0 1 1\n1 2 1\n2 0 1\n", "0-1 0-2 1-2"),
        ("1,2\n2,3\n3,1\n", "1-2 1-3 2-3"),
        ("%%MatrixMarket matrix coordinate pattern symmetric\n% a path\n3 3 2\n2 1\n3 2\n", "1-2 2-3"),
    ],
)
def test_reads(text, expected):
    assert edges(reading(text).graph) == expected


def test_a_triangle_is_the_same_however_a_spreadsheet_saves_it():
    encodings = "utf-8", "utf-8-sig", "utf-16", "cp1252"
    ways = list(itertools.product(",;\t", encodings, (str.lower, str.upper), (0, 1)))
    for names in ("Renée", "Zoé", "Noël"), ("Jürgen", "Åsa", "Ñ"):
        a, b, c = names
        clean = edges(reading(f"source,target\n{a},{b}\n{b},{c}\n{c},{a}\n").graph)
        assert clean.count("-") == 3
        assert edges(reading(unicodedata.normalize("NFD", f"{a},{b}\n") + f"{b},{c}\n{c},{a}").graph) == clean
        for separator, encoding, case, untidy in ways:
            rows = [(case("Source"), case("Target")), (a, b), (b, c), (c, a)]
            if untidy:
                rows = [("Amitiés", ""), ("", ""), *rows[:2], ("", ""), *rows[2:], ("", "")]
            data = "".join(separator.join(row) + "\r\n" for row in rows).encode(encoding)
            assert edges(reading({"club.csv": data}).graph) == clean, data


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", r"e\.csv is empty"),
        (",,\n,,\n", r"e\.csv is empty"),
        ("# only a remark\n", r"e\.csv is empty"),
        ("source,target\n", "no nodes and no edges"),
        ("Di,Ed\nAl,Bo\nBo,Cy\n", "row 1: 'Di', 'Ed' could be column names, or an edge"),
        ("target,weight\na,1\n", "not both a source and a target"),
        ("a;b;1.031\nb;c;2\n", "row 1: '1.031' .* could be 1031"),
        (",p,q\na,0,1\nb,1,0\n", "like a matrix"),
        ("Ann Lee Bo Dam\nBo Dam Cy Fox\n", "row 1: more than two cells name nodes"),
        ("a pp b\nb pp c\n", "row 1: more than two cells name nodes"),
        ("a\nb\n", "row 1: there is only one column"),
        ("id,class\na,red\nb,red\n", "lists nodes, but no edges"),
        ("source,target\na,b\n\nc", r"e\.csv, row 4: the edge has no target"),
        ("source,target\n,b\n", "row 2: the edge has no source"),
        ("source,target\na,b\nLee, Ann,b\n", "row 3: there are more cells than the header's 2"),
        ("a,b\nb,c\nLee, Ann,b\nc,d\n", "row 3: more than two cells .* quotation marks"),
        ("source,target,weight\na,b,1,5\nb,c,2,5\n", "row 2: there are more cells"),
        ('source,target\na,b\nb,"c\nc,d\n', "row 3: a quotation mark"),
        ('source,target\na,"b\nb,"c\nc,d\n', "row 2: a quotation mark"),
        ("title\n\nsource,target,weight\na,b,1\nb,c,-2\n", "row 5: the weight '-2' is negative"),
        ("source,target,weight\na,b,inf\n", "row 2: the weight 'inf' is not a finite"),
        ("source,target,weight\na,b,heavy\n", "row 2: the weight 'heavy' is not a finite"),
        ("a,b,1\nb,c,2\nc,d,x\n", "row 3: the weight 'x'"),
        ("a,b,x\nb,c,2\nc,d,3\n", "row 1: the weight 'x'"),
        ("a,b,1e308\nb,a,1e308\n", "row 1: the weight is too large"),
        ('source,target,weight\na,b,"1,234"\n', "row 2: '1,234' .* could be 1234 or 1.234"),
        (",a,b,c\na,0,1,0\nb,1,0,1\n", "2 rows and 3 columns"),
        (",a,b\na,0,1\nb,-1,0\n", "row 3: the matrix entry '-1'"),
        ("0 1 0 0 1\n1 0 1 0 0\n0 1 0 1 0\n0 0 1 0 1\n", "not a square matrix"),
        ("This is a letter to my aunt.\nI hope that it finds her well and happy.\n", "columns|cells"),
        ("a -> b\nb -> c\nd\n", "line 3: 'd' does not join"),
        ("a -> b (2)\nc -> d (3)\n", "line 1: .* a weight or part of the name"),
        ("Dune -> Dune (2021)\nHerbert -> Dune\n", "line 1: .* a weight or part of the name"),
        ("a -> b\tfriend\nb -> c\tboss\n", "line 1: .* several nodes"),
        ("h -> a: 5 km\nh -> b: 3 km\n", "line 1: the weight '5 km'"),
        ("food -> body weight 2\nbody weight -> health\n", "line 1: it is unclear where the name 'body' ends"),
        *(
            (f"a -> b{remark}\nb -> c{remark}\n", "line 1: it is unclear where the name 'b.*' ends")
            for remark in (": likes", " cost: 2", " (cost 2)", " 5 km", " [road]")
        ),
        ("a -> b\nb -> c\nc -> a (by bus)\n", "line 3: it is unclear where the name"),
        ("Ann -> Room 12\nBo -> Lab 3\n", "line 1: .* a weight or part of the name"),
        ("Ann -> tea 3\nBo -> milk 4\nAnn -> tea 5\n", "line 1: .* a weight or part of the name"),
        ("Ann -> item:1\nBo -> item:2\n", "line 1: .* a weight or part of the name"),
        ("A Lee -> B Wu friend\nB Wu -> C Ng boss\n", "line 1: it is unclear where the name"),
        ("Ann -> Bo\nBo -> Cy\n\nAnn: red\nCy: green\n", "line 4: 'Ann: red' does not join"),
        ("a -> b, c\nb -> c, d\n", "line 1: .* several nodes"),
        ("a -> b\nb -> {c d}\n", "line 2: .* several nodes"),
        ("a -> b | c\nb -> c\n", "line 1: .* several nodes"),
        ("to,dir,from\nb,<-,a\nb,->,c\n", "could be read either way"),
        ("Ann -> Bo.\nBo -> Cy.\n", "line 1: it is unclear where the name 'Bo.' ends"),
        ("Ann -> Bo\nCy -> Bo.\n", "line 2: it is unclear where the name 'Bo.' ends"),
        *(
            (text, "line 1: the last number could be a weight or a third node")
            for text in ("Ann -> Bo - 2\nBo -> Cy - 3\n", "a - b - 0.5\nb - c - 2\n", "1 -> 2 - 5\n2 -> 3 - 7\n")
        ),
        *(
            (f"a {arrow} b\nb -> c\n", "label on its arrow")
            for arrow in ("-2->", "--2-->", "-->|2|", "-[2]->", "--2--")
        ),
        ("(0, 0) (0, 1)\n(0, 1) (1, 1)\n", "could be two edges, or one between nodes that are pairs"),
        ("{1: [2, 3], 2: [3]}", "JSON is broken .*double quotes"),
        ("a,b\n\0\n", "line 2: this is binary"),
        ("digraph G { a -> b", "not one whole graph in DOT"),
        (b"\x80\x04\x95cos\nsystem\n", "pickle"),
        (b"%PDF-1.4", "PDF"),
    ],
)
def test_refuses(text, message):
    with pytest.raises(InputError, match=message):
        reading({"e.csv": text})


@pytest.mark.parametrize(
    ("text", "choices", "expected"),
    [
        ('source,target,weight\na,b,"1,234"\n', {"decimal": "."}, "a-b:1234"),
        ('source,target,weight\na,b,"1,234"\n', {"decimal": ","}, "a-b:1.234"),
        ("a,b,-1\nb,c,1\n", {"weight": ""}, PATH),
        ("b,a\nb,c\n", {"directed": True}, "b>a b>c"),
        ("source,target,Type\na,b,Directed\n", {"directed": False}, "a-b"),
        ("source,target,directed\na,b,true\nb,c,false\n", {"directed": False}, PATH),
        ("source,target,directed\na,b,false\nb,c,false\n", {"directed": True}, "a>b b>c"),
        ("\ufeffé,b\n", {"encoding": "UTF-8-SIG"}, "b-é"),
        (",a,b\na,0,1\nb,1,0\n", {"directed": True}, "a>b b>a"),
        ("x,y\na,b\nb,c\n", {"edge_header": True}, PATH),
        ("from,to\na,b\n", {"edge_header": False}, "a-b from-to"),
        ("id,p,q\n1,a,b\n2,b,c\n", {"source": "Q", "target": "P", "directed": True, "weight": ""}, "b>a c>b"),
        ("Ян,Ли\nЛи,Ия\n".encode("cp1251"), {"encoding": "cp1251"}, "Ия-Ли Ли-Ян"),
    ],
)
def test_a_choice_settles_it(text, choices, expected):
    assert edges(reading(text, **choices).graph) == expected


def test_the_report_counts_what_was_merged_and_dropped():
    notes = reading("source,target,weight,kind\na,b,1,x\nb,a,2,x\nc,c,1,x\na,c,0,x\nb,c,,x\n").notes
    assert notes[0] == "Read 3 nodes and 2 edges (undirected, weighted) from pasted."
    assert {
        "Merged 1 repeated edge, adding their weights.",
        "Dropped 1 self-loop.",
        "Dropped 1 edge of weight 0.",
        "Gave the weight 1 to 1 edge without one.",
        "Edge columns not used: 'kind'.",
    } <= set(notes)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("source,target,km\na,b,3\n", "Took the weights from the column 'km'."),
        ("# top\nsource,target\n# 1 fan,b\nb,c\n", "Skipped 1 comment among the rows of pasted: '# 1 fan,b'."),
        ("a,b\nx,y\ny,z\n", "('a', 'b') as an edge. If it is a header, write source,target there."),
        ("source,target\nAnn,7\nann,007\nBo,70\n", "were kept apart: '007', '7', 'Ann', 'ann'."),
    ],
)
def test_the_report_names_what_may_not_be_meant(text, note):
    assert any(note in line for line in reading(text).notes)


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"directed": "no"}, "directed must be True or False, not 'no'"),
        ({"weight": 2}, "weight must be a name"),
        ({"features": [1, 2]}, "features must be a name"),
        ({"features": 3}, "features must be a name"),
        ({"decimal": ";"}, "decimal mark must be"),
        ({"encoding": "klingon"}, "no encoding 'klingon'"),
    ],
)
def test_refuses_a_choice_of_the_wrong_kind(choices, message):
    with pytest.raises(InputError, match=message):
        reading("a,b\n", **choices)


def test_an_arrow_in_an_attribute_does_not_overrule_the_format():
    text = (
        '{"directed": true, "nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": "a", "target": "b", "s": "<-"}]}'
    )
    assert reading({"g.json": text}).graph.adjacency.toarray().tolist() == [[0, 1], [0, 0]]
