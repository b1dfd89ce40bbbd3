"""The masked-gender probe: which gender a masked language model gives a name."""
