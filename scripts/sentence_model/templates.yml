# Layouts that any language has. ¶ ends a sentence, and a capital in a slot's name asks for one.
# A slot is a list of the language's sentences.yml, a list below, or one of these from the corpora:
#   sentence, clause (one without its stop), head and tail (its two ends), short (its first words),
#   heading, name, common (a plain word), clipped (the start of one), number, year and marker.

lists:
  ask: ["?", "?", "!", "?!", "!?", "..."]
  dash: ["-", "–", "—"]
  face: [":)", ";)", ":(", "😀", "👍", "❤️"]
  note: ["[1]", "[12]", "[3][4]", "[a]", "²", "¹³", "7", "*"]
  roman: [I, II, III, IV, VI, IX, XIV, XX]
  bullet: ["•", "-", "*", "–", "·", "✓"]
  item_end: ["", "", ".", ";", ","]

templates:
  - "{sentence}{note} {sentence}"
  - "{clause}{note}.¶ {sentence}"
  - "{clause}{ask}¶ {sentence}"
  - "{short}{ask}¶ {sentence}"
  - "{short}.¶ {short}.¶"
  - "{clause}?¶{sentence}"
  - "{short}!¶{sentence}"
  - "{clause}.¶{sentence}"
  - "{head}... {tail}¶"
  - "{clause}...¶ {sentence}"
  - "{clause}! {face}¶ {sentence}"
  - "{head} {face} {tail}¶"
  - "({clause}.)¶ {sentence}"
  - "{head} ({short}{ask}) {tail}¶"
  - '"{clause}."¶ {sentence}'
  - '{sentence} "{sentence} {clause}".¶'
  - "{dash} {sentence}\n{dash} {sentence}\n"
  - "\n{heading}¶\n{sentence}"
  - "\n{heading}¶\n{sentence}"
  - "\n{clause}¶\n{sentence}"
  - "\n{clause}¶\n{head}.¶\n"
  - "\n{short}¶\n{sentence}"
  - "\n{short}¶\n{short}¶\n{sentence}"
  - "\n{short}:¶\n{sentence}"
  - "\n{short}¶\n{short}¶\n{short}¶\n"
  - "\n{clause}¶\n{clause}¶\n"
  - "\n{marker} {sentence} {sentence}"
  - "{head}:¶\n{items}"
  - "\n{short}:¶\n{items}"
  - "\n{items}"
  - "\n{items}"
