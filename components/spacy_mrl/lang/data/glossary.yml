# What `spacy.explain` says of the treebanks' labels that spaCy doesn't know. Model-written.
ANG: Any named language
DUC: Products, among them apps, newspapers and brands of goods
EVE: Named events, such as wars, holidays, contests and periods of history
OTH: Other names, such as those of peoples, works, products and events
TIMEX: Dates and times
TTL: Titles and offices of people
WOA: Titles of books, songs, films and other works
"acl:relcl": relative clause
"advmod:emph": emphasising word
"aux:pass": passive auxiliary
"compound:affix": prefix of a compound
"csubj:outer": outer clausal subject
"csubj:pass": clausal subject (passive)
"det:numgov": quantifier that governs the case of its noun
"expl:pv": reflexive pronoun of an inherently reflexive verb
"flat:foreign": part of a foreign phrase
"nmod:poss": possessive modifier
"nmod:unmarked": nominal modifier with no preposition
"nsubj:outer": outer nominal subject
"nsubj:pass": nominal subject (passive)
"nummod:gov": numeral that governs the case of its noun
"obl:unmarked": oblique nominal with no preposition
