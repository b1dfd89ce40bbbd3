# How each part of a personal name inflects. Model-written.
#
# The first rule whose pattern matches the part, in lower-case Latin, applies: `drop` letters come
# off its end and the case's ending goes on. A part that no rule matches doesn't inflect.
# A `surname` rule skips the first part of a name.
cases: [Gen, Dat, Acc, Ins]

Fem:
  # Slavic surnames that are adjectives. Kazanova and the like only look it.
  - {pattern: "(?<!kazan)(?<!teran)ova$|..eva$|[sc]ka$|(kin|hin|šin|nin)a$", surname: true,
     except: [ana, nina, antonina, frančeska, franciska], drop: 1, endings: [e, oj, u, om]}
  - &after_i {pattern: "ia$", drop: 1, endings: [je, ji, ju, jom]}
  - &in_a {pattern: "a$", drop: 1, endings: [e, i, u, om]}

Masc:
  - {pattern: "^(fransoa|benoa|delakroa)$", drop: 0, endings: [a, u, a, om]}
  - *after_i
  - *in_a
  - {pattern: "(sk|čk|šk|ck)i$", surname: true, drop: 1, endings: [og, om, og, im]}
  - {pattern: "[iy]$", drop: 0, endings: [ja, ju, ja, jem]}
  - {pattern: "io$", drop: 1, endings: [ja, ju, ja, jem]}
  # A stressed final o stays.
  - {pattern: "^(igo|ruso|kokto|fuko|trifo|trudo|miro|džo|po)$", drop: 0, endings: [a, u, a, om]}
  - {pattern: "o$", drop: 1, endings: [a, u, a, om]}
  - {pattern: "^(đorđe|.+oje|.+ije)$", drop: 1, endings: [a, u, a, em]}
  - {pattern: "^(pavle)$", drop: 1, endings: [a, u, a, om]}
  # The a of the last syllable drops out.
  - {pattern: "^(petar|aleksandar|dimitar)$", drop: 2, endings: [ra, ru, ra, rom]}
  - {pattern: "..[^aeiou]ac$", surname: true, drop: 2, endings: [ca, cu, ca, cem]}
  - {pattern: "[čćđjšžc]$", drop: 0, endings: [a, u, a, em]}
  - {pattern: "[a-z]$", drop: 0, endings: [a, u, a, om]}

# Words within a name that never inflect, even with a capital.
particles: [al, bin, da, de, del, dela, der, di, do, dos, el, fon, ibn, la, le, van]
