# What spelling and titles say of a person's name, in lower-case Latin. Model-written.

# The log-odds of a nominative that fits a pattern. Those of all the patterns that fit are added.
any_part:
  Masc:
    "(ij[eo]?|[^aeiouslr]ka?|[^aeiounlr]c|[bdt]r)$": -1.5
    "a$": -1.0
    "[eo]$": -0.5
    "io$": -1.0
    "uo$": -4.0
    "(u|om|em|[aou]a|[^aeiou]j[aeiou]|[^aeioulnr]j)$": -1.5
    "i[ćc]([aeu]|[eo]m)$|[oe]v(a|u|om|im)$|sk(og|om|im)$": -4.0
  Fem:
    "[aou]a$": -3.0
    "(u|om|em|oj)$": -3.0
    "[ei]$": -0.7
    "i[ćc]([eiu]|[eo]m)$|ića$": -5.0
surname:
  Masc: {"(ić|[oe]v|in|sk[iy]|[šč]ki|ac|son|man|er|berg)$": 2.0}
  Fem: {"(ić|[oe]v|in|ac|ak|son|man|er|berg|[iy])$": 2.0, "([oe]va|ska|ićka)$": 1.0, "a$": -1.0}
given_name:
  Masc:
    "(mir|slav|sav|ljub|[^aeiou]ko|[oi]je|oj|oš|un|drag|dar|rad)$": 1.5
    "[aeiou].*[aeiou][^aeiouj]+[ei]$|[^aeiou][kc]i$": -2.5
    "i[ćc]$": -4.0
  Fem:
    "(ica|inka|anka|ojka|enka|mila|slava|sava|ana|ina|ela)$": 1.0
    "([kcšn]|ij|sav|slav)[ei]$": -1.3
    "i[ćc]$": -4.0
# A lone word that ends so is a surname.
surname_endings: "(i[ćc]|[oe]v|[sčš]k[iy])$"

# Given names that are well-known places too, and the words after which any of them may be a place.
places: [Ada, Alba, Karolina, Lena, Medina, Nil, Sana, Sava, Sofija, Tara, Una, Viktorija, Virdžinija]
before_places: [u, na, iz, do, ka, prema, kroz, preko, blizu]
# The endings of a word for one who is from a place, in any case.
inhabitants: "(anin|ijan|šlij|[ae]n[ck]|anac|emac|emic|kinj|lijk|inez)(|a|e|i|u|om|em)$"

# Words that are made from a name: a woman's from her surname, and possessive adjectives.
# Each suffix has the endings of the name that it may have taken the place of.
women_suffixes: {ijev: [i], ev: [""], ov: [""], k: [""]}
women_surnames: {eva: "[cčćđjšž]$", ova: "[^aeioucčćđjšžvy]$|c$", jeva: "i$", ka: "i[ćc]$"}
women_endings: a|e|i|u|om|oj
possessive_suffixes: {ijev: [i, ije, io], ev: ["", e, o], ljev: [""], ov: [o, "", e], ičin: [ica],
                      kin: [""], in: [a]}
possessive_endings: "|a|e|i|o|u|og|oga|om|ome|oj|ih|im|ima"

# Titles that `titles.yml` lacks.
titles:
  Fem: [gđa, gđica, gospođica, supruga, sestra, majka, ćerka, kćerka, tetka, baka, princeza]
  Masc: [g, gdin, suprug, brat, otac, sin, stric, ujak, deda, princ]
