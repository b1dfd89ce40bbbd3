# What the `pipelines` workflow builds, for each language: LANG_mrl_NAME for each of its students.
# Files are under assets/, and each must be under CC0, CC BY or CC BY-SA.
# A sentence is learnt from once, where it is first listed, and never if dev or test has it.

he:
  train:
    - {file: ud-hebrew-iahltknesset/he_iahltknesset-ud-dev.conllu, start: 100}
    - {file: ud-hebrew-iahltwiki/he_iahltwiki-ud-dev.conllu, end: -60}
    # The release of 2023 marks few titles, and those with other bounds.
    - &knesset-2023
      file: iahlt-knesset/he_iahltknesset-ne-ud-train.conllu
      entities: iahlt-knesset/he_iahltknesset-ne-ud-train.jsonl
      update: iahlt
      unsure: [TTL]
    - <<: *knesset-2023
      file: iahlt-knesset/he_iahltknesset-ne-ud-dev.conllu
      entities: iahlt-knesset/he_iahltknesset-ne-ud-dev.jsonl
    - <<: *knesset-2023
      file: iahlt-knesset/he_iahltknesset-ne-ud-test.conllu
      entities: iahlt-knesset/he_iahltknesset-ne-ud-test.jsonl
  dev:
    - {file: ud-hebrew-iahltknesset/he_iahltknesset-ud-dev.conllu, end: 100}
    - {file: ud-hebrew-iahltwiki/he_iahltwiki-ud-dev.conllu, start: -60}
  test:
    - {file: ud-hebrew-iahltknesset/he_iahltknesset-ud-test.conllu}
  text:
    - {file: ntrex/newstest2019-ref.heb.txt}
    - {file: heq/val v1.1.json}
    - {file: heq/test v1.1.json}
    - {file: svlm/SVLM_Hebrew_Wikipedia_Corpus.txt, sample: 12000}
  hebrew_titles: true
  encoder: &large
    model: FacebookAI/xlm-roberta-large@c23d21b0620b635a76227c604d44e43a9f0ee389
    depths: [0.33, 0.5, 0.58, 0.67, 0.75]
    licence: MIT
  teacher: {config: morphemes.cfg, epochs: 20}
  students:
    sm:
      description: Hebrew morphemes, tags, lemmas, trees and entities, with no transformer
      config: small.cfg
      epochs: 14
      credits: {"wordfreq's list of Hebrew words, by Robyn Speer": CC BY-SA 4.0}
    trf:
      description: Hebrew morphemes, tags, lemmas, trees and entities, over XLM-R base
      config: morphemes.cfg
      epochs: 6
      encoder: &base
        model: FacebookAI/xlm-roberta-base@e73636d4f797dec63c3081bb6ed5c7b0bb3f2089
        depths: [0.33, 0.5, 0.67]
        licence: MIT
  limits: >-
    Its gold data is speech in the Knesset and a few articles of Wikipedia. It follows the IAHLT
    scheme, which divides a token's letters and adds no unwritten morpheme, so its scores don't
    compare with those on the Hebrew treebank. It finds outermost entities alone, and has seen few
    titles, works, products, events and facilities.

# The Croatian sentences whose IDs start with set.hr are translations of the Serbian ones.
sr:
  train:
    - &serbian
      file: ud-serbian-set/sr_set-ud-dev.conllu
      entities: uner-serbian/sr_set-ud-dev.iob2
      tag_column: 3
      start: 100
    - &croatian
      file: ud-croatian-set/hr_set-ud-dev.conllu
      entities: uner-croatian/hr_set-ud-dev.iob2
      tag_column: 3
      leave_out: set.hr
      update: ekavian
    - <<: *croatian
      file: ud-croatian-set/hr_set-ud-test.conllu
      entities: uner-croatian/hr_set-ud-test.iob2
  dev:
    - {<<: *serbian, start: 0, end: 100}
  test:
    - file: ud-serbian-set/sr_set-ud-test.conllu
      entities: uner-serbian/sr_set-ud-test.iob2
      tag_column: 3
  entities:
    - {file: uner-serbian/sr_set-ud-train.iob2, tag_column: 3}
    - {file: uner-croatian/hr_set-ud-train.iob2, tag_column: 3, leave_out: set.hr, sample: 2000}
  # It lists adjectives in their definite form, spells abbreviations out, and has sav for sve.
  lemmas:
    - {file: comtext-sr/comtext.sr.legal.ekavica.conllu, unsure: [A, P, Y], sample: 2000}
  text:
    - {file: ntrex/newstest2019-ref.srp-Latn.txt}
  typing: {no_diacritics: 0.1, lower_case: 0.05, upper_case: 0.03}
  encoder: *large
  teacher: {config: morphemes.cfg, epochs: 16}
  entity_teacher: {config: gazetteer-ner.cfg, epochs: 8}
  students:
    sm:
      description: Serbian tags, lemmas, trees and entities, with no transformer
      config: small.cfg
      epochs: 14
    trf:
      description: Serbian tags, lemmas, trees and entities, over XLM-R base
      config: morphemes.cfg
      epochs: 6
      encoder: *base
  limits: >-
    Its gold data is news, Croatian web text and legal text, all in Latin script, as which it reads
    Cyrillic. Most of its gold trees are Croatian. Text without diacritics, or all in one case, is
    analysed less well.
