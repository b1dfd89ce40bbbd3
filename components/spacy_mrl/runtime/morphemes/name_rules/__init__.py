"""Rules for names, which a predictor with a lexicon applies around its network."""
