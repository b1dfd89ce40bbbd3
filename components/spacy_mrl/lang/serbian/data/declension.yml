# How each part of a personal name inflects. Model-written.
#
# The first rule whose pattern matches the part, in lower-case Latin, applies: `drop` letters come
# off its end and the case's ending goes on. A part that no rule matches doesn't inflect.
# A `surname` rule skips the first of several parts.
cases: [Gen, Dat, Acc, Ins]

Fem:
  # Slavic surnames that are adjectives. Kazanova and the like only look it.
  - {pattern: "(?<!kazan)(?<!teran)..ova$|..eva$|[sc]ka$|(kin|hin|šin|nin|afin|otn|orn)a$",
     surname: true, drop: 1, endings: [e, oj, u, om],
     except: [nina, antonina, janina, sakina, joakina, lorna, frančeska, franciska, toska,
              saskja, ženevjeva, maeva, vilanova, kordova, gineva]}
  - &after_i {pattern: "ia$", drop: 1, endings: [je, ji, ju, jom]}
  # French -ois and -oix are stressed.
  - &in_a {pattern: "(?<!..o)a$", drop: 1, endings: [e, i, u, om]}

Masc:
  - {pattern: "..oa$|^(dima|dega)$", except: [balboa, očoa, pesoa], drop: 0,
     endings: [a, u, a, om]}
  - *after_i
  - {<<: *in_a, pattern: "a$"}
  - {pattern: "^(mlađi|stariji)$", drop: 1, endings: [eg, em, eg, im]}
  - {pattern: "..(sk|čk|šk|ck)i$|^(prvi|drugi|veliki|crni)$", surname: true, drop: 1,
     endings: [og, om, og, im]}
  - {pattern: "[aeou]y$", drop: 0, endings: [a, u, a, em]}
  - {pattern: "[iy]$", drop: 0, endings: [ja, ju, ja, jem]}
  - {pattern: "io$", drop: 1, endings: [ja, ju, ja, jem]}
  # A stressed final o stays.
  - {pattern: "^(igo|ruso|kokto|fuko|trifo|trudo|miro|rembo|didro|malro|poaro|klemanso|marso|\
               belmondo|monro|toro|oto|mao|[^aeiou]+o)$", drop: 0, endings: [a, u, a, om]}
  - {pattern: "o$", drop: 1, endings: [a, u, a, om]}
  - {pattern: "^(đorđe|.+oje|.+ije)$", drop: 1, endings: [a, u, a, em]}
  - {pattern: "^(pavle)$", drop: 1, endings: [a, u, a, om]}
  # Short forms of South Slavic names take a t.
  - {pattern: "^(rade|mile|bane|zoće|ljube|vuče|krste|stole|zvone|cane|sale|bole|tale|kole|pane)$",
     drop: 0, endings: [ta, tu, ta, tom]}
  # The a of the last syllable drops out.
  - {pattern: "^(petar|aleksandar|dimitar|mitar)$", drop: 2, endings: [ra, ru, ra, rom]}
  - {pattern: "..[lnrvjm]ac$", surname: true, drop: 2, endings: [ca, cu, ca, cem]}
  # A soft consonant takes -em, but not in one syllable or after e.
  - {pattern: "^[^aeiou]*[aeiou][^aeiou]*[čšžc]$|e[čšžc]$", drop: 0, endings: [a, u, a, om]}
  - {pattern: "[čćđjšžc]$", drop: 0, endings: [a, u, a, em]}
  - {pattern: "[a-z]$", drop: 0, endings: [a, u, a, om]}

# Words within a name that never inflect, even with a capital.
particles: [af, al, bin, da, das, de, degli, dei, del, dela, den, der, di, do, dos, du, el, fon,
            ibn, la, las, le, los, ten, ter, van, von]

# The openings of men's names that inflect at their end alone.
fixed_openings: [ban ki, če, ho ši, kim džong, kim il, mao, sun jat, čang kaj]

# What most nouns and adjectives end in, in one form or another.
common_endings: [a, e, i, o, u, om, em, ima, ama, og, oj, ih, im, ov, ova, ove]
