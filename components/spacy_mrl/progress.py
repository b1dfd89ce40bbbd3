"""Progress bars, which a workflow can fold into a line of its own."""

from collections.abc import Callable
from typing import Any, ClassVar

from tqdm import tqdm


class Progress(tqdm):
    listener: ClassVar[Callable[[str, float], None] | None] = None
    """If set, it is told what is being done, and the seconds left, and no bar is drawn."""

    def display(self, *message: Any, **options: Any) -> bool:
        if (listener := Progress.listener) is None:
            return super().display(*message, **options)
        if self.total and (rate := self.format_dict["rate"]):
            listener(f"{self.desc} {self.n / self.total:.0%}", (self.total - self.n) / rate)
        return False
