"""What a Hugging Face config says of an encoder of BERT's shape."""

from typing import Any, Self

from pydantic import AliasChoices, BaseModel, Field, ValidationError

from ...errors import MrlError

BASE_MODELS = {
    **{family: family for family in ("bert", "distilbert", "electra")},
    **dict.fromkeys(["camembert", "roberta", "xlm-roberta"], "roberta"),
}
"""The families of that shape, and what each calls the network under its head."""


class UnsupportedError(MrlError):
    """Only torch can run this checkpoint. The message says why, as the end of a sentence."""


class Config(BaseModel):
    """Its fields have the names that transformers gives them. DistilBERT's file has others."""

    model_type: str
    vocab_size: int
    hidden_size: int = Field(validation_alias=AliasChoices("hidden_size", "dim"))
    intermediate_size: int = Field(validation_alias=AliasChoices("intermediate_size", "hidden_dim"))
    num_hidden_layers: int = Field(validation_alias=AliasChoices("num_hidden_layers", "n_layers"))
    num_attention_heads: int = Field(
        validation_alias=AliasChoices("num_attention_heads", "n_heads")
    )
    embedding_size: int | None = None
    layer_norm_eps: float = 1e-12
    pad_token_id: int | None = 1
    id2label: dict[int, str] = {}
    tokenizer_class: str | None = None
    whole_depth: int | None = None
    """The number of layers before the top ones were dropped."""
    pruned_from: str | None = None

    @classmethod
    def read(cls, settings: dict[str, Any]) -> Self:
        activation = settings.get("hidden_act") or settings.get("activation") or "gelu"
        if settings.get("model_type") not in BASE_MODELS:
            raise UnsupportedError(f"its architecture is {settings.get('model_type')}")
        if activation != "gelu":
            raise UnsupportedError(f"its activation is {activation}")
        if settings.get("is_decoder"):
            raise UnsupportedError("its layers differ from BERT's")
        try:
            return cls.model_validate(settings)
        except ValidationError as error:
            raise UnsupportedError(f"its config has no {error.errors()[0]['loc'][0]}") from None

    @property
    def first_position(self) -> int:
        """RoBERTa's family numbers positions from after its padding index."""
        return (self.pad_token_id or 0) + 1 if BASE_MODELS[self.model_type] == "roberta" else 0
