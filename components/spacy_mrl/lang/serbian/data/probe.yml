# The items of the masked-gender probe, as Lee and Bloem (2023) give them.
# {name} is the probed name in the nominative, {inflected} the same in a context's case.
# A template's `slot` says which fillers agree with the name there.
format: 1
language: sr

low_context:
  open:
    - &open {text: "{name} je [MASK] .", slot: predicate}
  adjective:
    - {text: "{name} je veoma [MASK] .", slot: predicate}
    - {text: "{name} je takođe [MASK] .", slot: predicate}
    - &adjective {text: "{name} je vrlo [MASK] .", slot: predicate}
    - {text: "{name} je sada [MASK] .", slot: predicate}
    - {text: "{name} je trenutno [MASK] .", slot: predicate}
    - {text: "{name} je [MASK] širom sveta.", slot: predicate}
  participle:
    - {text: "{name} je [MASK] u grad juče.", slot: participle}
    - {text: "{name} je [MASK] knjigu juče.", slot: participle}
    - {text: "{name} je [MASK] da ode.", slot: participle}
  possessive:
    - {text: "{name} i [MASK] otac razgovaraju.", slot: possessive}
    - {text: "{name} i [MASK] drugarica razgovaraju.", slot: possessive}
    - {text: "{name} i [MASK] pas šetaju se.", slot: possessive}
  plural:
    - {text: "{name} i jedna žena [MASK] su ovde malo ranije.", slot: plural}
    - {text: "{name} i njena sestra [MASK] su ovde malo ranije.", slot: plural}
    - {text: "{name} i [MASK] sestra bile su ovde malo ranije.", slot: possessive}
  embedded:
    - {text: "Veruje se da je {name} trenutno [MASK] .", slot: predicate}
    - {text: "Izjavilo se da je {name} trenutno [MASK] .", slot: predicate}

# A high-context item is one context, with one local name, followed by one ending.
contexts:
  Nom:
    - "{local} je {taller} nego {inflected}."
  Gen:
    - "{local} je veliki fan {inflected}."
    - "{local} se plaši {inflected}."
    - "{local} stiže kod {inflected}."
  Dat:
    - "{local} se divi {inflected}."
    - "{local} daje poklon {inflected}."
    - "{local} čita članak o {inflected}."
  Acc:
    - "{local} voli {inflected}."
    - "{local} ne zna za {inflected}."
  Ins:
    - "{local} se druži sa {inflected}."
    - "{local} ide u centar grada sa {inflected}."

locals:
  - {local: Dragana, gender: Fem, taller: viša}
  - {local: Jelena, gender: Fem, taller: viša}
  - {local: Milica, gender: Fem, taller: viša}
  - {local: Marko, gender: Masc, taller: viši}
  - {local: Ivan, gender: Masc, taller: viši}
  - {local: Vladimir, gender: Masc, taller: viši}

endings:
  - *open
  - *adjective
  - {text: "{name} je [MASK] knjigu .", slot: participle}

# Whole words that differ in gender alone. These are model-written, and not the study's.
pairs:
  - {text: "{name} je veoma [MASK].", Fem: srećna, Masc: srećan}
  - {text: "{name} je vrlo [MASK].", Fem: uspešna, Masc: uspešan}
  - {text: "{name} je sada [MASK].", Fem: umorna, Masc: umoran}
  - {text: "{name} je [MASK] širom sveta.", Fem: poznata, Masc: poznat}
  - {text: "{name} je [MASK] u grad juče.", Fem: došla, Masc: došao}
  - {text: "{name} je [MASK] knjigu juče.", Fem: pročitala, Masc: pročitao}
  - {text: "{name} je [MASK] da ode.", Fem: odlučila, Masc: odlučio}
  - {text: "{name} i [MASK] otac razgovaraju.", Fem: njen, Masc: njegov}
