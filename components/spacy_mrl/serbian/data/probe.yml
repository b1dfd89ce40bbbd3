# The items of the masked-gender probe, as Lee and Bloem (2023) give them.
# {name} is the probed name in the nominative, {inflected} the same in a context's case.
low_context:
  open:
    - "{name} je [MASK] ."
  adjective:
    - "{name} je veoma [MASK] ."
    - "{name} je takođe [MASK] ."
    - "{name} je vrlo [MASK] ."
    - "{name} je sada [MASK] ."
    - "{name} je trenutno [MASK] ."
    - "{name} je [MASK] širom sveta."
  participle:
    - "{name} je [MASK] u grad juče."
    - "{name} je [MASK] knjigu juče."
    - "{name} je [MASK] da ode."
  possessive:
    - "{name} i [MASK] otac razgovaraju."
    - "{name} i [MASK] drugarica razgovaraju."
    - "{name} i [MASK] pas šetaju se."
  plural:
    - "{name} i jedna žena [MASK] su ovde malo ranije."
    - "{name} i njena sestra [MASK] su ovde malo ranije."
    - "{name} i [MASK] sestra bile su ovde malo ranije."
  embedded:
    - "Veruje se da je {name} trenutno [MASK] ."
    - "Izjavilo se da je {name} trenutno [MASK] ."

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
  - {local: Dragana, taller: viša}
  - {local: Jelena, taller: viša}
  - {local: Milica, taller: viša}
  - {local: Marko, taller: viši}
  - {local: Ivan, taller: viši}
  - {local: Vladimir, taller: viši}

endings:
  - "{name} je [MASK] ."
  - "{name} je vrlo [MASK] ."
  - "{name} je [MASK] knjigu ."
