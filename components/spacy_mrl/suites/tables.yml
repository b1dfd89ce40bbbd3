# The rows of each task's table, with the published figures, in per cent.
# A row is: its label, its key in `scores`, then one figure for each published column.

he-ud:
  published: [mBERT, HeBERT, AlephBERT]
  headline: mset_pos_f
  rows:
    - [Multiset segments, mset_seg_f, 97.70, 98.05, 98.20]
    - [Multiset POS, mset_pos_f, 94.76, 96.07, 96.20]
    - [Multiset features, mset_feats_f, 90.98, 92.53, 93.05]
    - [Aligned Words, aligned_words_f, 97.17, 97.54, 97.70]
    - [Aligned UPOS, aligned_upos_f, 94.27, 95.60, 95.84]
    - [Aligned AllTags, aligned_alltags_f, 90.51, 92.15, 92.71]
    - [Aligned Lemmas, aligned_lemmas_f]
    - [Morpheme entities, morpheme_ents_f, 72.97, 74.86, 79.15]
    - [Token entities, ents_f]
    - [Token POS accuracy, pos_acc]
  note: >-
    Published: Seker et al. (2022). They name no UD release, so their split may differ from this
    one, and their multi-task entity figure may be on SPMRL segments. The baseline can't segment:
    only the two token rows measure it on its own terms.

sr-ner:
  published: [mBERT, BERTić]
  headline: ents_f
  rows:
    - [Entity F1, ents_f, 92.41, 92.02]
    - [Precision, ents_p]
    - [Recall, ents_r]
  note: >-
    Published: BERTić's model card, for fine-tuned models on SETimes.SR. That is the same text
    under other labels, so it is for scale only.

sr-gender:
  published: [mBERT, BERTić]
  headline: feminine_rate_all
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
  note: >-
    Published: Lee and Bloem (2023), on their own 1,323 names and judged by hand. These names are
    a model-written list, and the fillers are judged by rule. DEC takes in FUL and SLV.
