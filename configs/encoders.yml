# Your own short names for the `encoder` variable and for `spacy-mrl probe`. The package has mbert,
# distilmbert, xlmr, hebert, alephbert, bertic and davlan, and a name here takes the place of its.
#
# mine: ~/models/my-encoder
# my-electra:
#   encoder: ~/models/discriminator
#   masked-LM: ~/models/generator
#   token-classification: ~/models/tagger
