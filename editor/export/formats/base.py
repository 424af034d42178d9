"""What an export format must provide."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from hexwright.editor.export.publish.options import Options
from hexwright.schema.model.scenario import Scenario

if TYPE_CHECKING:
    from hexwright.editor.art.sprites import Layer


@dataclass(frozen=True)
class ExportOptions(Options):
    width: int | None = None
    """In pixels."""
    hidden: "Collection[Layer] | None" = None
    """The layers that the window is not showing."""


@dataclass(frozen=True)
class Exporter(ABC):
    """One export of one scenario."""

    scenario: Scenario
    options: ExportOptions = ExportOptions()

    id: ClassVar[str]
    suffixes: ClassVar[Mapping[str, str]]
    """What a file with each ending is called."""
    takes: ClassVar[tuple[str, ...]] = ()
    """The options that it has a use for. The command line refuses the others."""
    title: ClassVar[str] = ""
    """Its entry in the File menu, if it has one."""
    hint: ClassVar[str] = ""
    shortcut: ClassVar[str] = ""
    icon: ClassVar[str] = ""

    def losses(self) -> Sequence[str]:
        """What the file cannot hold. Raises `HexwrightError` if the scenario cannot be exported at all."""
        return ()

    @abstractmethod
    def write(self, path: Path) -> str:
        """Write the file with `write_output`, and give a sentence that says so. Raises `HexwrightError`."""
