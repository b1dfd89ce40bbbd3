"""From raw text to a Hugging Face encoder, by the recipe of AlephBERT (Seker et al., 2022)."""
