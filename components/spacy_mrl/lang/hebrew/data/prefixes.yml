# Model-written. The particles that are written as one word with what follows, in their order.
slots:
  - [ו]
  - [כש, מש, לכש, ש]
  - [ב, כ, ל, מ]
  - [ה]

# After these, the article is not written.
article: ה
hide_article: [ב, כ, ל]

# An acronym has its quotation mark before its last letter, and any of these after that.
acronym_endings: [ים, ות, י, ית, יות, ניק, ניקים, ניקית, ניקיות]
