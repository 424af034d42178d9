"""An open campaign."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from hexwright.editor.shell.draft import Draft, same_file
from hexwright.schema.base.data import KeyPath, value_at
from hexwright.schema.base.records import write_record
from hexwright.schema.campaign_files import OpenedCampaign, open_campaign, save_campaign, save_campaign_as
from hexwright.schema.edits.campaigns import file_of, moved_to, relinked
from hexwright.schema.model.campaigns import CAMPAIGN, Campaign
from hexwright.schema.storage.source import Source


class CampaignDocument(Draft[Campaign, KeyPath]):
    """What is selected is a battle, a link or a rule, by its place in the file."""

    kind = CAMPAIGN

    def __init__(
        self,
        campaign: Campaign,
        path: Path | None = None,
        source: Source | None = None,
        origin: Path | None = None,
    ) -> None:
        super().__init__(campaign, (), path, source, origin)
        self._copies: dict[Path | None, Path | None] = {}
        """The battles of an example or a pack that Save As has copied, each with its copy."""

    @classmethod
    def of(cls, opened: OpenedCampaign) -> "CampaignDocument":
        path = opened.path.absolute()
        if opened.saves_in_place:
            return cls(opened.campaign, path, opened.source)
        return cls(opened.campaign, None, opened.source, origin=path)

    def _is_still(self, value: Campaign) -> bool:
        # Triggers fire in their order, which equality passes over.
        return value == self._value and list(value.triggers) == list(self._value.triggers)

    def _become(self, value: Campaign, selection: KeyPath) -> None:
        # A step made before Save As still names the old folder, and the battles that were there.
        if value.folder != self._value.folder:

            def copy_of(name: str, folder: str = value.folder) -> str:
                path = file_of(name, folder)
                return str(self._copies.get(path and path.resolve()) or name)

            value = moved_to(relinked(value, copy_of), self._value.folder)
        super()._become(value, selection)

    def _existing(self, selection: KeyPath) -> KeyPath:
        is_there = selection[1:] == () or value_at(write_record(self._value), selection) is not None
        return selection if is_there else ()

    def save(self, path: Path) -> Path | None:
        path, campaign = path.absolute(), self._value
        saved = (save_campaign if same_file(path, self.path) else save_campaign_as)(
            campaign, path, self.source
        )
        before = [each and each.resolve() for each in self.files_used()]
        self._saved(saved.campaign, path, saved.source)
        pairs = zip(before, self.files_used(), strict=True)
        self._copies |= {old: new for old, new in pairs if old and not same_file(old, new)}
        return saved.backup

    def read(self, path: Path) -> tuple[Campaign, Source]:
        opened = open_campaign(path)
        return opened.campaign, opened.source

    @property
    def references(self) -> object:
        return self._value.battles

    def files_used(self) -> Iterable[Path | None]:
        return (file_of(each.scenario, self._value.folder) for each in self._value.battles if each.scenario)

    def follow_files(self, *, rewritten: bool) -> None:
        if rewritten:
            self._value = replace(self._value)
            self.changed.emit()
