# What a model reads in place of the characters that people type. Invisible marks are left out too.

# Character classes. Hebrew points and cantillation; Arabic vowel signs and the tatweel.
dropped: '\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\ufb1e\u064b-\u0652\u0670\u0640'
# Digraphs, ligatures, presentation forms, and full-width and mathematical letters: read by NFKC.
styled: '\u01c4-\u01cc\ufb00-\ufdff\ufe50-\ufefc\uff01-\uff5e\U0001d400-\U0001d7ff'

# Each key stands for every character of its value.
plain:
  "'": "׳‘’‚‛′´`ʹʼ‹›"
  '"': "״“”„‟″«»ʺ"
  "-": "־‐‑‒–—―−"
  "...": "…"
  ":": "׃"
  וו: "װ"
  וי: "ױ"
  יי: "ײ"

# The same for one language. Serbian: the eth for đ, and Greek and other Cyrillic look-alikes.
languages:
  sr:
    {Đ: "Ð", đ: "ð", A: "Α", B: "Β", E: "Ε", H: "Η", I: "ΙІ", K: "Κ", M: "Μ", "N": "Ν", O: "Ο",
     P: "Ρ", S: "Ѕ", T: "Τ", X: "Χ", Z: "Ζ", i: "і", o: "ο", s: "ѕ"}
