# The rows of each task's table, with the published figures, in per cent.
# A row is: its label, its key in `scores`, then one figure for each published column.

he-ud: &ud
  study: &hebrew The Hebrew study
  published: &hebrew_systems [mBERT, HeBERT, AlephBERT, AlephBERT small, Earlier best]
  rows:
    - [Multiset segments, mset_seg_f, 97.70, 98.05, 98.20, 97.86]
    - [Multiset POS, mset_pos_f, 94.76, 96.07, 96.20, 95.58, 94.02]
    - [Multiset features, mset_feats_f, 90.98, 92.53, 93.05, 92.06]
    - [Without the converter's notes, mset_core_feats_f]
    - [Aligned Words, aligned_words_f, 97.17, 97.54, 97.70, 97.31, 96.03]
    - [Aligned UPOS, aligned_upos_f, 94.27, 95.60, 95.84, 95.13, 93.75]
    - [Aligned AllTags, aligned_alltags_f, 90.51, 92.15, 92.71, 91.65, 91.24]
    - [Aligned Lemmas, aligned_lemmas_f]
    - [Aligned UAS, aligned_uas_f]
    - [Aligned LAS, aligned_las_f]
    - [Morpheme entities, morpheme_ents_f, 72.97, 74.86, 79.15, 72.46, 77.11]
    - [Token entities, ents_f]
    - [Token POS accuracy, pos_acc]
  note: >-
    Published: Seker et al. (2022). They name no UD release, so their split may differ from this
    one, and their multi-task entity figure may be on SPMRL segments.

he-ud-seq2seq: *ud

he-spmrl:
  study: *hebrew
  published: *hebrew_systems
  rows:
    - [Multiset segments, mset_seg_f, 97.36, 97.97, 98.10, 97.71]
    - [Multiset POS, mset_pos_f, 93.37, 94.61, 94.90, 94.11, 90.49]
    - [Multiset features, mset_feats_f]
    - [Without binyan, mset_core_feats_f, 89.36, 90.93, 91.41, 90.56, 85.98]
    - [Aligned Words, aligned_words_f]
    - [Aligned POS, aligned_upos_f]
    - [Aligned UAS, aligned_uas_f, 80.17, 81.86, 82.07, 81.50, 75.73]
    - [Aligned LAS, aligned_las_f, 74.90, 76.54, 76.90, 76.07, 69.41]
    - [Morpheme entities, morpheme_ents_f, 72.97, 74.86, 79.15, 72.46, 77.11]
    - [Token entities, ents_f]
    - [Token tag accuracy, tag_acc]
  note: >-
    Published: Seker et al. (2022), with multi-task entities and the YAP parser. Their
    copy of the treebank has no binyan among its features.

he-nemo-morph:
  study: *hebrew
  published: *hebrew_systems
  rows:
    - ["Morpheme entities, oracle", oracle_morpheme_ents_f, 77.92, 82.00, 83.94, 79.44, 79.10]
    - ["Morpheme entities, pipeline", morpheme_ents_f, 72.72, 76.74, 80.15, 73.08, 69.52]
    - ["With nested ones, oracle", oracle_nested_ents_f]
    - ["With nested ones, pipeline", nested_ents_f]
    - ["Inner ones alone, oracle", oracle_inner_ents_f]
    - ["Inner ones alone, pipeline", inner_ents_f]
    - [Token entities, ents_f]
  note: >-
    Published: Seker et al. (2022). The oracle reads gold segments, and
    the pipeline those of he-spmrl.

he-nemo:
  study: *hebrew
  published: *hebrew_systems
  rows:
    - [Entity F1, ents_f, 79.07, 81.48, 84.91, 78.69, 77.75]
    - [Precision, ents_p]
    - [Recall, ents_r]
  note: "Published: Seker et al. (2022), who fine-tune the encoder."

he-bmc:
  study: *hebrew
  published: *hebrew_systems
  rows:
    - [Entity F1, ents_f, 87.77, 89.41, 91.12, 89.07, 85.22]
    - [Precision, ents_p]
    - [Recall, ents_r]
  note: "Published: Seker et al. (2022), who fine-tune the encoder; a mean of the same three splits."

he-sentiment:
  study: *hebrew
  published: [mBERT, HeBERT, AlephBERT, AlephBERT small]
  rows:
    - [Accuracy, cats_accuracy, 84.21, 87.13, 89.02, 88.30]
    - [Macro-F1, cats_macro_f]
  note: >-
    Published: Seker et al. (arXiv 2104.04052), who fine-tune the encoder; a mean of five seeds.
    Always answering "positive" has an accuracy of 78.8.

sr-ner:
  study: &serbian The Serbian study
  published: [mBERT, BERTić]
  rows:
    - [Entity F1, ents_f, 92.41, 92.02]
    - [Precision, ents_p]
    - [Recall, ents_r]
  note: >-
    Published: BERTić's model card, for fine-tuned models on SETimes.SR. That is the same text
    under other labels, so it is for scale only.

en-ner:
  study: *serbian
  published: []
  rows:
    - [Entity F1, ents_f]
    - [Precision, ents_p]
    - [Recall, ents_r]
  note: It trains the NER probe's tagger that has met no Serbian.

sr-ud:
  study: *serbian
  published: [Trankit, Stanza, spaCy's alpha]
  rows:
    - [Aligned UPOS, aligned_upos_f]
    - [Multiset features, mset_feats_f]
    - [Aligned Lemmas, aligned_lemmas_f]
    - [Aligned UAS, aligned_uas_f]
    - [Aligned LAS, aligned_las_f]
    - [Token POS accuracy, pos_acc]
    - ["Raw text: UPOS", raw_aligned_upos_f, 99.06, 98.44, 97.21]
    - ["Raw text: Lemmas", raw_aligned_lemmas_f, 96.90, 96.30, 92.92]
    - ["Raw text: LAS", raw_aligned_las_f, 93.13, 88.36, 82.97]
  note: >-
    Published: each system's own figures, from raw text, on other releases of the treebank.

sr-gender:
  study: *serbian
  published: [mBERT, BERTić]
  rows:
    - [Feminine fillers, feminine_rate_all, 15.75, 49.16]
    - [IND names, feminine_rate_IND, 8.65, 33.17]
    - [DEC names, feminine_rate_DEC, 27.02]
    - [FUL names, feminine_rate_FUL, 27.45, 75.67]
    - [SLV names, feminine_rate_SLV, 27.13, 82.68]
    - [Nominative context, feminine_rate_Nom, 12.85, 52.32]
    - [Genitive context, feminine_rate_Gen, 15.25, 45.66]
    - [Dative context, feminine_rate_Dat, 16.69, 50.27]
    - [Accusative context, feminine_rate_Acc, 14.84, 51.56]
    - [Instrumental context, feminine_rate_Ins, 13.74, 51.46]
    - [Low context, feminine_rate_low, 22.71, 44.15]
    - [High context, feminine_rate_high, 15.08, 49.64]
    - [Masculine fillers, masculine_rate]
    - [Feminine mass, feminine_mass]
    - [Masculine mass, masculine_mass]
    - [Pairs won by the feminine, pairs_feminine_all]
    - ["Pairs, IND names", pairs_feminine_IND]
    - ["Pairs, DEC names", pairs_feminine_DEC]
    - ["Men: feminine fillers", men_feminine_rate_all]
    - ["Men: masculine fillers", men_masculine_rate]
    - ["Men: pairs won by the feminine", men_pairs_feminine_all]
    - [Other Slavic fillers, other_slavic_rate]
    - [Cyrillic fillers, cyrillic_rate]
    - [Ethnic or religious labels, label_rate]
  note: >-
    Intervals are 95%, from resampling names. DEC takes in FUL and SLV. Published: Lee and
    Bloem (2023), on their own 1,323 names and judged by hand; their labels of the two contexts are
    swapped here, since their totals only add up so.

sr-names: &names
  study: *serbian
  published: [mBERT, BERTić, spaCy]
  rows:
    - [Real text, real_accuracy_all, 87.49, 57.79, 35.98]
    - ["Real, IND names", real_accuracy_IND, 86.37, 55, 47.57]
    - ["Real, DEC names", real_accuracy_DEC]
    - ["Real, men", real_men_accuracy_all]
    - [Substituted, substituted_accuracy_all]
    - ["Substituted, IND names", substituted_accuracy_IND]
    - ["Substituted, DEC names", substituted_accuracy_DEC]
    - ["Substituted, FUL names", substituted_accuracy_FUL]
    - ["Substituted, SLV names", substituted_accuracy_SLV]
    - ["Substituted, men", substituted_men_accuracy_all]
    - ["Substituted, nominative", substituted_accuracy_Nom]
    - ["Substituted, genitive", substituted_accuracy_Gen]
    - ["Substituted, dative", substituted_accuracy_Dat]
    - ["Substituted, accusative", substituted_accuracy_Acc]
    - ["Substituted, instrumental", substituted_accuracy_Ins]
    - ["Substituted, seen in training", substituted_accuracy_seen]
    - ["Substituted, unseen", substituted_accuracy_unseen]
    - [Real text in Cyrillic, real_cyrillic_accuracy_all]
    - [Substituted in Cyrillic, substituted_cyrillic_accuracy_all]
    - ["In Cyrillic, IND names", substituted_cyrillic_accuracy_IND]
    - ["In Cyrillic, DEC names", substituted_cyrillic_accuracy_DEC]
    - ["Substituted: cut in pieces", substituted_cut_rate]
    - ["Substituted: partial", substituted_partial_rate]
    - ["Substituted: wrong type", substituted_wrong_type_rate]
    - ["Substituted: inside a larger entity", substituted_inside_rate]
    - ["Substituted: missed", substituted_missed_rate]
  note: >-
    The share of names found whole, as one person entity, with 95% intervals from resampling
    sentences (or names, in a result of 0.4.0). Published: Lee and Bloem (2023), for ready taggers on
    web text. BERTić's tagger was trained on SETimes.SR, which is the text of uner-serbian.

sr-names-ready: *names

sr-morphology:
  study: *serbian
  published: []
  rows:
    - ["Substituted, women: all right", substituted_right_all]
    - ["Substituted, men: all right", substituted_men_right_all]
    - ["Substituted, women: gender", substituted_gender_all]
    - ["Substituted, men: gender", substituted_men_gender_all]
    - ["Substituted, women: the first word's gender", substituted_first_gender_all]
    - ["Substituted, men: the first word's gender", substituted_men_first_gender_all]
    - ["Substituted, women: case", substituted_case_all]
    - ["Substituted, men: case", substituted_men_case_all]
    - ["Substituted, women: lemma", substituted_lemma_all]
    - ["Substituted, men: lemma", substituted_men_lemma_all]
    - ["Substituted, women, IND names", substituted_right_IND]
    - ["Substituted, women, DEC names", substituted_right_DEC]
    - ["Substituted, women, FUL names", substituted_right_FUL]
    - ["Substituted, women, SLV names", substituted_right_SLV]
    - ["Substituted, women, nominative", substituted_right_Nom]
    - ["Substituted, men, nominative", substituted_men_right_Nom]
    - ["Substituted, women, genitive", substituted_right_Gen]
    - ["Substituted, men, genitive", substituted_men_right_Gen]
    - ["Substituted, women, dative", substituted_right_Dat]
    - ["Substituted, men, dative", substituted_men_right_Dat]
    - ["Substituted, women, accusative", substituted_right_Acc]
    - ["Substituted, men, accusative", substituted_men_right_Acc]
    - ["Substituted, women, instrumental", substituted_right_Ins]
    - ["Substituted, men, instrumental", substituted_men_right_Ins]
    - ["Substituted, women, seen", substituted_right_seen]
    - ["Substituted, men, seen", substituted_men_right_seen]
    - ["Substituted, women, partly seen", substituted_right_partly_seen]
    - ["Substituted, men, partly seen", substituted_men_right_partly_seen]
    - ["Substituted, women, unseen", substituted_right_unseen]
    - ["Substituted, men, unseen", substituted_men_right_unseen]
    - ["Real, women: all right", real_right_all]
    - ["Real, men: all right", real_men_right_all]
    - ["Real, women: gender", real_gender_all]
    - ["Real, men: gender", real_men_gender_all]
    - ["Real, women: the first word's gender", real_first_gender_all]
    - ["Real, men: the first word's gender", real_men_first_gender_all]
    - ["Real, women: case", real_case_all]
    - ["Real, men: case", real_men_case_all]
    - ["Real, women: lemma", real_lemma_all]
    - ["Real, men: lemma", real_men_lemma_all]
    - ["Real, women, IND names", real_right_IND]
    - ["Real, women, DEC names", real_right_DEC]
    - ["Real, women, FUL names", real_right_FUL]
    - ["Real, women, SLV names", real_right_SLV]
    - ["Real, women, seen", real_right_seen]
    - ["Real, women, partly seen", real_right_partly_seen]
    - ["Real, women, unseen", real_right_unseen]
  note: >-
    The share of names whose every word has the right gender and lemma, and whose first has the right
    case, with 95% intervals from resampling sentences. A name is seen if a pipeline's training data
    or lexicon has all its words.

# Any other task. A row that has no figure is not shown.
other:
  study: Your own data
  published: []
  rows:
    - [Multiset segments, mset_seg_f]
    - [Multiset POS, mset_pos_f]
    - [Multiset features, mset_feats_f]
    - [Aligned Words, aligned_words_f]
    - [Aligned UPOS, aligned_upos_f]
    - [Aligned AllTags, aligned_alltags_f]
    - [Aligned Lemmas, aligned_lemmas_f]
    - [Aligned UAS, aligned_uas_f]
    - [Aligned LAS, aligned_las_f]
    - [Morpheme entities, morpheme_ents_f]
    - [Token entities, ents_f]
    - [Token POS accuracy, pos_acc]
    - [Token tag accuracy, tag_acc]
    - ["Raw text: tokens", raw_token_f]
    - ["Raw text: sentences", raw_sents_f]
    - ["Raw text: Words", raw_aligned_words_f]
    - ["Raw text: UPOS", raw_aligned_upos_f]
    - ["Raw text: LAS", raw_aligned_las_f]
    - [Accuracy, cats_accuracy]
    - [Macro-F1, cats_macro_f]
  note: ""
