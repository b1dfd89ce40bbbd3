# Short names for models, with the checkpoint for each head. The encoder also fills masks, unless
# the preset has a masked-LM of its own. A preset with `languages` is left out of tasks in others.
# `depths` takes the place of a config's, for a model whose best layers are known.
# A project adds its own presets in configs/encoders.yml.
mbert:
  encoder: google-bert/bert-base-multilingual-cased
  token-classification: Davlan/bert-base-multilingual-cased-ner-hrl
davlan:
  token-classification: Davlan/bert-base-multilingual-cased-ner-hrl
distilmbert: distilbert/distilbert-base-multilingual-cased
xlmr: FacebookAI/xlm-roberta-base
# Its lower eight layers alone.
xlmr-fast:
  encoder: FacebookAI/xlm-roberta-base
  depths: [0.33, 0.5, 0.67]
# Layers 8, 12, 14, 16 and 18 of its 24.
xlmr-large:
  encoder: FacebookAI/xlm-roberta-large
  depths: [0.33, 0.5, 0.58, 0.67, 0.75]
hebert:
  languages: [he]
  encoder: avichr/heBERT
alephbert:
  languages: [he]
  encoder: onlplab/alephbert-base
alephbert-small:
  missing: >-
    We know of no public checkpoint of AlephBERT small. Name yours in configs/encoders.yml, or train
    one with `spacy-mrl pretrain --preset small`.
dictabert:
  languages: [he]
  encoder: dicta-il/dictabert
  token-classification: dicta-il/dictabert-ner
# BERTić is an ELECTRA discriminator. Only its generator has a masked-LM head.
bertic:
  languages: [sr, hr, bs]
  encoder: classla/bcms-bertic
  masked-LM: classla/bcms-bertic-generator
  token-classification: classla/bcms-bertic-ner
