# Model-written. How IAHLT's Knesset treebank of 2023 becomes that of Universal Dependencies, going
# by the dev sentences that both have.

dropped_features: [VerbType=Cop]

# By POS and lemma.
added_features:
  DET:
    כול: PronType=Tot
    אף: PronType=Neg

lemmas:
  AUX:
    יכול: יכל

relations:
  nmod:npmod: nmod:unmarked
  nmod:tmod: nmod:unmarked
  obl:npmod: obl:unmarked
  obl:tmod: obl:unmarked

# The first word of a fixed expression says what the whole acts as, which its relation shows.
fixed_expressions:
  advmod: ExtPos=ADV
  case: ExtPos=ADP
  cc: ExtPos=CCONJ
  mark: ExtPos=SCONJ

# The titles that the later release marks most in its dev file, and their variants, as the forms of
# morphemes. What follows a bar must come next, but is no part of the title. The longer come first.
titles: [יושב - ראש, יושבת - ראש, יושב ראש, יושבת ראש, סגן ה שר, סגן שר, ראש ה ממשלה, שר, שרה,
  חבר | ה כנסת, חברת | ה כנסת]
