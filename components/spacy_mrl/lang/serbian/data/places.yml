# How the name of a place declines. Model-written.
#
# A rule's pattern is looked for in the last word, in lower case. `drop` letters come off its end,
# and the case's ending goes on. The first rule that matches applies. If it has `or`, spelling can't
# tell, and the next that matches is a reading too. A `native` rule is for South Slavic names.
cases: [Gen, Dat, Acc, Ins]

nouns:
  - &plural {pattern: "^(filipin|maldiv|sejšel|baham|komor|bermud|emirat|havaj|alp|karpat|pirinej)i$",
             gender: Masc, number: Plur, drop: 1, endings: [a, ima, e, ima]}
  - {pattern: "^ostrva$", gender: Neut, number: Plur, drop: 1, endings: [a, ima, a, ima]}
  - {pattern: "[scčš]ka$", gender: Fem, drop: 1, endings: [e, oj, u, om]}
  - {pattern: "(rik|luk|rek|rijek)a$", gender: Fem, drop: 2, endings: [ke, ci, ku, kom]}
  - {pattern: "ia$", gender: Fem, drop: 1, endings: [je, ji, ju, jom]}
  - {pattern: "a$", gender: Fem, drop: 1, endings: [e, i, u, om]}
  - {pattern: "[scčš]ko$", native: true, gender: Neut, drop: 1, endings: [og, om, o, im]}
  - {pattern: "io$", gender: Masc, drop: 1, endings: [ja, ju, o, jem]}
  - {pattern: "o$", native: true, gender: Neut, drop: 1, endings: [a, u, o, om]}
  - {pattern: "o$", gender: Masc, drop: 1, endings: [a, u, o, om]}
  - &soft_neuter {pattern: "([^aeiou]j|št)e$", native: true, gender: Neut, drop: 1,
                  endings: [a, u, e, em]}
  - {<<: *soft_neuter, pattern: "[cćčšžjđ]e$", or: true}
  - {pattern: "(e$)(?<=države)", gender: Fem, number: Plur, drop: 1, endings: [a, ama, e, ama]}
  - {pattern: "e$", native: true, gender: Fem, number: Plur, drop: 1, endings: [a, ama, e, ama]}
  - {pattern: "[^aeiou]ci$", native: true, gender: Masc, number: Plur, drop: 2,
     endings: [aca, cima, ce, cima]}
  - {<<: *plural, pattern: "(?<![scčš]k)i$", native: true}
  - {pattern: "i$", gender: Masc, drop: 0, endings: [ja, ju, "", jem]}
  # The a of the last syllable drops out.
  - {pattern: "[aeiour].*[^aeiou]ac$", native: true, gender: Masc, fleeting: true, drop: 0,
     endings: [a, u, "", em]}
  - &fleeting {pattern: "^(zadar|kipar|egipat)$|[aeiou][čšs]ak$", gender: Masc, fleeting: true,
               drop: 0, endings: [a, u, "", om]}
  - {<<: *fleeting, pattern: "[aeiou].*[^aeiou]a(k|nj)$", native: true, or: true}
  - {pattern: "(?<!e)[čćđjšžc]$", gender: Masc, drop: 0, endings: [a, u, "", em]}
  - {pattern: "[^e]$", gender: Masc, drop: 0, endings: [a, u, "", om]}

# The stems of adjectives that open a name, and each one's lemma where that is not its stem and -i.
adjective: "[scčš]k$|nj$|^(nov|star|velik|mal|bel|bijel|crn|dug|svet|južn|severn|zapadn|istočn|sjedinjen|ujedinjen)$"
short_adjectives: [nov, star, velik, mal, bel, bijel, crn, dug, svet]
# By gender and number: the nominative's endings, and those of the other cases.
adjectives:
  Masc Sing: [i, [og, om, i, im]]
  Fem Sing: [a, [e, oj, u, om]]
  Neut Sing: [o, [og, om, o, im]]
  Masc Plur: [i, [ih, im, e, im]]
  Fem Plur: [e, [ih, im, e, im]]
  Neut Plur: [a, [ih, im, a, im]]
