# Model-written templates for a language that the package has no rules for.
language: pl
low_context:
  past:
    - "{name} [MASK] w domu."
    - "Wczoraj {name} [MASK] list."
pairs:
  - {text: "{name} [MASK] list.", Fem: pisala, Masc: pisal}
words:
  Fem: [bila, glumica]
  Masc: [bio]
patterns:
  Fem: "(##)?[a-m]"
