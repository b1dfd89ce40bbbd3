from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

import torch
from torch import nn

from spacy_mrl.text.boundaries.candidates import find_candidates, is_plain_end, list_features
from spacy_mrl.text.boundaries.model import LANGUAGES, WEIGHTS, BoundaryModel

from .capitals import write_usual_case
from .corpora import read_training_sentences
from .documents import END, DocumentMaker

_DOCUMENTS = 60_000
_N_FEATURES = 8000
_WIDTH = 32
_EPOCHS = 4
_BATCH = 256
_DROPOUT = 0.1

Example = tuple[list[str], bool]


def list_examples(marked: str, lang: str) -> Iterator[Example]:
    parts = marked.split(END)
    text, ends, sentence_start = "".join(parts), set(accumulate(map(len, parts))), 0
    for at in find_candidates(text, lang):
        is_end = not ends.isdisjoint(range(at.start, at.following + 1))
        if not is_plain_end(text, at, lang):
            yield list_features(text, at, sentence_start, lang), is_end
        sentence_start = at.following if is_end else sentence_start


def fit(examples: list[Example]) -> BoundaryModel:
    counts = Counter(feature for features, _ in examples for feature in features)
    rows = {feature: row for row, (feature, _) in enumerate(counts.most_common(_N_FEATURES), 1)}
    numbered = [torch.tensor([rows.get(f, 0) for f in features]) for features, _ in examples]
    inputs = nn.utils.rnn.pad_sequence(numbered, batch_first=True)
    targets = torch.tensor([float(is_end) for _, is_end in examples])
    hidden = nn.EmbeddingBag(len(rows) + 1, _WIDTH, mode="sum", padding_idx=0)
    output = nn.Linear(_WIDTH, 1, bias=False)
    nn.init.normal_(hidden.weight, std=0.02)
    optimizer = torch.optim.AdamW([hidden.weight, output.weight], weight_decay=0.2)
    n_steps = _EPOCHS * -(-len(inputs) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.005, total_steps=n_steps)
    for _ in range(_EPOCHS):
        for batch in torch.randperm(len(inputs)).split(_BATCH):
            kept = inputs[batch] * (torch.rand(inputs[batch].shape) > _DROPOUT)
            scores = output(hidden(kept).relu())[:, 0]
            nn.functional.binary_cross_entropy_with_logits(scores, targets[batch]).backward()
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
    weights = hidden.weight[1:].detach().numpy(), output.weight[0].detach().numpy()
    return BoundaryModel(list(rows), *weights)


def main() -> None:
    torch.manual_seed(0)
    write_usual_case(read_training_sentences("sr"))
    examples = []
    for lang in LANGUAGES:
        maker = DocumentMaker(lang, read_training_sentences(lang))
        examples += [
            found for _ in range(_DOCUMENTS) for found in list_examples(maker.make(), lang)
        ]
    fit(examples).to_disk(WEIGHTS)
    print(f"Learnt from {len(examples):,} places, and saved {WEIGHTS}")


if __name__ == "__main__":
    main()
