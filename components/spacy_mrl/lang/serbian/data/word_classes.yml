# How adjectives and participles are formed, in lower-case Latin. Model-written.

# Endings of past participles, each with the ending of its infinitive.
participles:
  active_Fem: [[la, ti], [kla, ći], [gla, ći], [šla, ći]]
  active_Masc: [[o, ti], [kao, ći], [gao, ći], [šao, ći], [io, jeti]]
  passive: [[an, ati], [ut, uti], [en, iti], [en, eti], [ljen, iti], [ljen, liti],
            [zet, zeti], [čet, četi], [net, neti], [nijet, nijeti], [znat, znati], [dat, dati],
            [njen, niti], [đen, diti], [ćen, titi], [šćen, stiti], [šten, stiti],
            [čen, citi], [šen, siti], [žen, ziti], [eden, esti], [ijen, iti], [jen, jiti]]

adjective_endings:
  - [a, Fem, adjective]
  - [oj, Fem, oblique]
  - [u, Fem, oblique]
  - [i, Masc, adjective]

# What leaves an adjective or a participle one.
prefixes: >
  ne naj polu anti pro multi među inter ultra super novo dugo kratko visoko nisko samo jedno dvo tro
  više malo mnogo severo sjevero jugo do iz is na nad o od po pod pre pri raz ras sa u uz za

# Endings that tell enough in a word that no list has.
productive:
  - {pattern: "[a-zčćđšž]{3,}(?:[^aeiou]{2}|[ao]v|i[zsrv])ala|.{4,}(nu|[^aeiou]i)la", gender: Fem, kind: participle}
  - {pattern: "[a-zčćđšž]{3,}(ov|iz|is|ir|iv|av)ale", gender: Fem, kind: plural}
  - {pattern: "[a-zčćđšž]{3,}(ov|iz|is|ir|iv|av)ao", gender: Masc, kind: participle}
  - {pattern: "[a-zčćđšž]{3,}(sk|čk|šk|ovan|iran|isan|[aeu]j?uć|eć|šnj|ljiv|ivn|aln|arn|ičn|ozn|[nk]tn|..[oe]v)a",
     gender: Fem, kind: adjective}
  - {pattern: "[a-zčćđšž]{3,}(sk|čk|šk|ovan|iran|isan|[aeu]j?uć|šnj|ljiv|ivn|aln|arn|ičn|ozn|[nk]tn|..[oe]v)u",
     gender: Fem, kind: oblique}
  - {pattern: "[a-zčćđšž]{3,}(k|n|ć|nj|ljiv|ov|ev)oj", gender: Fem, kind: oblique}
  - {pattern: "[a-zčćđšž]{3,}(ski|čki|ški|ovan|iran|šnji|ljiv|ivan|alan|ičan)", gender: Masc,
     kind: adjective}
