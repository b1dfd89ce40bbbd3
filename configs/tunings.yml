# The values of the `tuning` variable: which layers of the encoder learn, and at what peak rate.
# `suffix` follows the encoder's name in file names, and `sizes` overrides those of tasks.yml.
# `cost` is a guess for the time left: how many times as long a training takes as a frozen one.

frozen:
  layers: 0

top:
  suffix: -top
  layers: 4
  learn_rate: 0.0002
  cost: 4
  mixed_precision: true
  sizes:
    full: {epochs: 4}

# The rate is the default of transformers' own trainer. Seker et al. (2022) train the embeddings
# too, and for 15 epochs, which needs a GPU.
full:
  suffix: -tuned
  layers: all
  embeddings: false
  learn_rate: 0.00005
  cost: 10
  mixed_precision: true
  sizes:
    full: {epochs: 4}
