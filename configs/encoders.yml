# Your own short names for the `encoder` variable and for `spacy-mrl probe`. A name here takes
# the place of the package's preset of that name.
#
# mine: ~/models/my-encoder
# my-electra:
#   languages: [tr]
#   encoder: ~/models/discriminator
#   depths: [0.5, 0.75]  # which layers to read, as shares of their number
#   masked-LM: ~/models/generator
#   token-classification: ~/models/tagger
