# Lower-case Serbian Cyrillic and its Latin spelling.
letters:
  {а: a, б: b, в: v, г: g, д: d, ђ: đ, е: e, ж: ž, з: z, и: i, ј: j, к: k, л: l, љ: lj, м: m,
   н: "n", њ: nj, о: o, п: p, р: r, с: s, т: t, ћ: ć, у: u, ф: f, х: h, ц: c, ч: č, џ: dž, ш: š}

# Each Latin letter above the Cyrillic one that looks the same.
look_alikes:
  latin: ABCEHJKMOPTXYacejopxy
  cyrillic: АВСЕНЈКМОРТХУасејорху

# Parts of words in which dž and nj are two letters, divided at the bar. Model-written.
split_digraphs:
  [nad|živ, nad|žnj, od|živ, pod|žanr, pod|župan, pred|živ, in|jek, in|junk, kon|jug, kon|junk,
   van|jezi, tan|jug]

# How people type the letters that their keyboard lacks.
without_diacritics: {č: c, ć: c, đ: dj, š: s, ž: z}

# In capitals these are well-formed Roman numerals, but more often something else.
like_numerals:
  words: [I, VI, LI]
  abbreviations: [MI, DI, CI, CIV, DIV, CD, CM, MM, ML, DL, CL, DC, MC, MD, CC, CV]
