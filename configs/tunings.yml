# The values of the `tuning` variable: which layers of the encoder learn, and at what peak rate.
# `suffix` follows the encoder's name in file names, and `sizes` overrides those of tasks.yml.

frozen:
  layers: 0

top:
  suffix: -top
  layers: 4
  learn_rate: 0.0002
  mixed_precision: true
  sizes:
    full: {epochs: 4}

# Seker et al. (2022) train for 15 epochs. The rate is the default of transformers' own trainer.
full:
  suffix: -tuned
  layers: all
  learn_rate: 0.00005
  sizes:
    full: {epochs: 15}
