# How the words of a name end in each case. Model-written.
#
# A paradigm has its genders, its number, its nominative's ending, and the cases of each other ending.
# The likelier of two that fit a word comes first.
nouns:
  - [Masc, Sing, "", {a: Gen Acc, u: Dat Loc, om: Ins, em: Ins, e: Voc}]
  - [Fem Masc, Sing, a, {e: Gen, i: Dat Loc, u: Acc, om: Ins, o: Voc}]
  - [Neut Masc, Sing, o, {a: Gen Acc, u: Dat Loc, om: Ins}]
  - [Neut Masc, Sing, e, {a: Gen Acc, u: Dat Loc, em: Ins, om: Ins, eta: Gen Acc, etu: Dat Loc}]
  - [Masc, Sing, i, {ija: Gen Acc, iju: Dat Loc, ijem: Ins}]
  - [Masc, Sing, y, {yja: Gen Acc, yju: Dat Loc, yjem: Ins}]
  - [Masc, Sing, io, {ija: Gen Acc, iju: Dat Loc, ijem: Ins, ijom: Ins}]
  - [Fem Masc, Sing, ia, {ije: Gen, iji: Dat Loc, iju: Acc, ijom: Ins}]
  - [Fem, Sing, "", {i: Gen Dat Loc Ins}]
  - [Masc, Plur, i, {a: Gen, ima: Dat Loc Ins, e: Acc}]
  - [Fem, Plur, e, {a: Gen, ama: Dat Loc Ins, i: Gen}]
  - [Neut, Plur, a, {a: Gen, ima: Dat Loc Ins}]
  - [Fem, Plur, i, {ima: Dat Loc Ins}]

adjectives:
  - [Masc, Sing, i, &oblique {og: Gen Acc, oga: Gen Acc, eg: Gen Acc, om: Dat Loc, ome: Dat Loc,
                             em: Dat Loc, im: Ins}]
  - [Masc, Sing, "", *oblique]
  - [Fem, Sing, a, {e: Gen, oj: Dat Loc, u: Acc, om: Ins}]
  - [Neut, Sing, o, *oblique]
  - [Neut, Sing, e, *oblique]
  - [Masc, Plur, i, {ih: Gen, im: Dat Loc Ins, e: Acc}]
  - [Fem, Plur, e, &plural {ih: Gen, im: Dat Loc Ins}]
  - [Neut, Plur, a, *plural]

# Few names end so, though many stems do.
odd_names: {Masc: "(ij[eo]?|[^aeiouslr]ka?|[^aeiounlr]c|[bdt]r)$", Fem: "[aou]a$"}
odd_places: "([^aeioulnr]|[^aeiour][ln])j$|[ai]ma$"

# An adjective and its noun, outside the nominative: Bačkoj Palanci, Novog Sada.
agreeing_pair: "oj .+i$|[oe]g .+a$|[oe]m .+u$"

# What k, g and h become before the ending -i: Americi, Požezi.
softened: {c: k, z: g, s: h}
# A consonant loses its voice when the a after it drops out: Šabac, Šapca.
devoiced: {p: b, t: d, s: z, š: ž}
# A neuter adjective ends in -e after these.
soft_consonants: jčćđšž

# The name after one of these agrees with it, even in the genitive: Republike Srbije.
take_apposition: [republika, kraljevina, država, reka, rijeka, grad, selo, ostrvo, planina, opština,
                  pokrajina, jezero]
conjunction: i
