"""transformers' Trainer, for whole batches, the masked-token loss and the two-stage schedule."""

import os
import shutil
from functools import cached_property
from operator import itemgetter
from pathlib import Path
from typing import Any

import accelerate  # noqa: F401 (Trainer would ask for it only once it runs)
import torch
from torch import Tensor
from transformers import Trainer, TrainerCallback, TrainingArguments
from transformers.training_args import ParallelMode

from ...errors import MrlError
from ...training.encoder.devices import check_gpu
from ...training.encoder.fill_mask import keeping_places
from .recipe import Recipe
from .shards import Batches

IGNORED = -100
_WARM_UP = 0.02
"""The share of the steps over which the learning rate rises from nothing."""
_WHOLE = "whole"
_WAIT_SECONDS = 7 * 24 * 3600
"""The other processes wait while the first prepares the text, which may take days."""


class _OneDeviceArguments(TrainingArguments):
    """A process trains on the current GPU alone.

    Trainer would start from GPU 0 and take an item for each GPU that it sees, where each of our
    items is a whole batch.
    """

    @cached_property
    def _setup_devices(self) -> torch.device:
        chosen = None if self.use_cpu else torch.cuda.current_device()
        device = super()._setup_devices
        if chosen is None or self.parallel_mode == ParallelMode.DISTRIBUTED:
            return device
        self._n_gpu = 1
        torch.cuda.set_device(chosen)
        return torch.device("cuda", chosen)


def make_arguments(recipe: Recipe, folder: Path, *, save_steps: int, gpu_id: int | None) -> Any:
    """This joins the other processes, if `accelerate launch` or `torchrun` started any.

    With no `gpu_id`, each process takes a GPU if there is one.
    """
    on_gpu = torch.cuda.is_available() if gpu_id is None else gpu_id >= 0
    if on_gpu and gpu_id is not None:
        if int(os.environ.get("WORLD_SIZE", "1")) > 1:
            raise MrlError(
                "Each process takes a GPU of its own. Leave out --gpu-id, and choose the GPUs "
                "with CUDA_VISIBLE_DEVICES."
            )
        check_gpu(gpu_id)
        torch.cuda.set_device(gpu_id)
    return _OneDeviceArguments(
        output_dir=str(folder),
        seed=recipe.seed,
        learning_rate=recipe.learn_rate,
        weight_decay=0.01,
        # An item of `Batches` is a batch, and one pass over them is all the epochs.
        num_train_epochs=1,
        per_device_train_batch_size=1,
        per_device_eval_batch_size=1,
        train_sampling_strategy="sequential",
        remove_unused_columns=False,
        eval_strategy="steps",
        eval_steps=save_steps,
        logging_steps=save_steps,
        logging_nan_inf_filter=False,
        save_steps=save_steps,
        save_total_limit=2,
        use_cpu=not on_gpu,
        bf16=on_gpu and torch.cuda.is_bf16_supported(including_emulation=False),
        dataloader_pin_memory=on_gpu,
        ddp_find_unused_parameters=False,
        ddp_timeout=_WAIT_SECONDS,
        report_to="none",
        disable_tqdm=True,
    )


class MaskedTrainer(Trainer):
    def __init__(self, network: Any, arguments: Any, train: Batches, held_out: Batches) -> None:
        super().__init__(
            network,
            arguments,
            data_collator=itemgetter(0),
            train_dataset=train,
            eval_dataset=held_out,
            compute_metrics=_summarise,
        )
        self.model_accepts_loss_kwargs = False
        self.callback_handler.callbacks = [self.callback_handler.callbacks[0], _Progress()]

    def compute_loss(self, model: Any, inputs: Any, *_: Any, **__: Any) -> Any:
        logits, labels = self._predict(model, inputs)
        loss = torch.nn.functional.cross_entropy(logits, labels, reduction="sum")
        return loss / max(1, len(labels))

    def prediction_step(self, model: Any, inputs: Any, *_: Any, **__: Any) -> Any:
        """One row of sums for the batch: all the logits would fill the memory."""
        with torch.no_grad(), self.compute_loss_context_manager():
            logits, labels = self._predict(model, self._prepare_inputs(inputs))
        loss = torch.nn.functional.cross_entropy(logits, labels, reduction="sum")
        n_right = (logits.argmax(dim=1) == labels).sum()
        return None, torch.stack([loss, n_right])[None], labels.new_tensor([len(labels)])

    def create_scheduler(self, num_training_steps: int, optimizer: Any = None) -> Any:
        def share(step: int) -> float:
            stage = 1.0 if 2 * step < num_training_steps else 0.5
            return stage * min(1.0, (step + 1) / (_WARM_UP * num_training_steps))

        optimizer = optimizer or self.optimizer
        self.lr_scheduler = torch.optim.lr_scheduler.LambdaLR(optimizer, share)
        return self.lr_scheduler

    def resume(self) -> None:
        """Train, from the last checkpoint that every process finished writing."""
        folders = Path(str(self.args.output_dir)).glob("checkpoint-*")
        steps = {folder: int(folder.name.partition("-")[2]) for folder in folders}
        whole = [folder for folder in steps if (folder / _WHOLE).is_file()]
        last = max(whole, key=steps.__getitem__, default=None)
        self.accelerator.wait_for_everyone()
        if self.is_world_process_zero():
            for folder in set(steps) - set(whole):
                shutil.rmtree(folder)
            if last:
                print(f"Going on from step {steps[last]:,}", flush=True)
        self.train(resume_from_checkpoint=str(last) if last else None)

    def _save_checkpoint(self, *inputs: Any, **options: Any) -> None:
        super()._save_checkpoint(*inputs, **options)
        self.accelerator.wait_for_everyone()
        if self.is_world_process_zero():
            Path(str(self.args.output_dir), f"checkpoint-{self.state.global_step}", _WHOLE).touch()

    def _predict(self, model: Any, inputs: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        """The output layer runs at the chosen wordpieces alone."""
        places = (inputs["labels"] != IGNORED).nonzero(as_tuple=True)
        with keeping_places(self.model, *places):
            output = model(input_ids=inputs["input_ids"], attention_mask=inputs["attention_mask"])
        return output.logits[0].float(), inputs["labels"][places]


class _Progress(TrainerCallback):
    def on_log(self, args: Any, state: Any, control: Any, logs: Any = None, **_: Any) -> None:
        if "eval_loss" not in logs:
            return
        if state.is_world_process_zero:
            print(
                f"Step {state.global_step:,} of {state.max_steps:,}: held-out loss "
                f"{logs['eval_loss']:.3f}, masked accuracy {logs['eval_accuracy']:.1%}",
                flush=True,
            )
        if not torch.tensor(logs["eval_loss"]).isfinite():
            raise MrlError("The loss is no longer a number. Start anew with a lower --learn-rate.")


def _summarise(sums: Any) -> dict[str, float]:
    loss, n_right = sums.predictions.sum(axis=0, dtype="float64") / max(1, sums.label_ids.sum())
    return {"loss": float(loss), "accuracy": float(n_right)}
