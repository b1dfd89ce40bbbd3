# `network` holds settings of transformers' BertConfig. A batch has `batch_pieces` on each device,
# padding included. The first half of the epochs run at `learn_rate`, and the rest at half of it.

base: &base
  vocab_size: 52000
  epochs: 10
  learn_rate: 0.0001
  batch_pieces: 8192
  network: {num_hidden_layers: 12}

small:
  <<: *base
  network: {num_hidden_layers: 6}

# Not the paper's: for a laptop, and a few hundred thousand words.
tiny:
  vocab_size: 8000
  epochs: 40
  learn_rate: 0.001
  batch_pieces: 2048
  network:
    num_hidden_layers: 2
    hidden_size: 128
    intermediate_size: 512
    num_attention_heads: 4
    attention_probs_dropout_prob: 0.0
