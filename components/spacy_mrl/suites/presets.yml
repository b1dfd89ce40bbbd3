# Short names for models, with the checkpoint for each head. The encoder also fills masks, unless
# the preset has a masked-LM of its own. A project adds its own presets in configs/encoders.yml.
mbert:
  encoder: google-bert/bert-base-multilingual-cased
  token-classification: Davlan/bert-base-multilingual-cased-ner-hrl
davlan:
  token-classification: Davlan/bert-base-multilingual-cased-ner-hrl
distilmbert: distilbert/distilbert-base-multilingual-cased
xlmr: FacebookAI/xlm-roberta-base
hebert: avichr/heBERT
alephbert: onlplab/alephbert-base
# BERTić is an ELECTRA discriminator. Only its generator has a masked-LM head.
bertic:
  encoder: classla/bcms-bertic
  masked-LM: classla/bcms-bertic-generator
  token-classification: classla/bcms-bertic-ner
