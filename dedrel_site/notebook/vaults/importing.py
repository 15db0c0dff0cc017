"""Storing a vault, a little at a time. Importing it again finishes what was interrupted."""

from collections.abc import Sequence

from dedrel_site import jobs
from dedrel_site.campaigns.models import Entry, Seat
from dedrel_site.campaigns.writing import Change, action
from dedrel_site.notebook import index, pages, pictures
from dedrel_site.notebook.kinds import log_quietly
from dedrel_site.notebook.models import TEXT_LENGTH, Page
from dedrel_site.notebook.vaults.members import Member
from dedrel_site.notebook.vaults.reading import Note, Remark, Vault
from dedrel_site.notebook.vaults.writing import unused
from dedrel_site.web.http import explain
from dedrel_site.web.text import fold
from rules import Refusal

PAGES_AT_ONCE = 20


class Plan:
    """A page of the GMs' with the same folder and title is updated, and not added again."""

    def __init__(self, seat: Seat, vault: Vault) -> None:
        self.seat, self.vault = seat, vault
        self.new_pictures: dict[Member, str] = {}
        self.late_warnings: list[Remark] = []
        names = self._picture_names()
        self.texts = {note: vault.text_of(note, names.__getitem__) for note in vault.notes}
        own = seat.campaign.pages.filter(shown_in=None, is_deleted=False).order_by("pk")
        # Pages with one path are told apart as an export does it.
        taken: set[str] = set()
        here = {fold(unused(page.path, taken)): page for page in own.defer("text")}
        self.keys = dict.fromkeys(vault.notes, "")
        for note, text in [*self.texts.items()]:
            jobs.step()
            page = here.pop(fold(note.path), None)
            if len(text) > TEXT_LENGTH:
                vault.remark(
                    "left_out", note.file, explain(Refusal("page_too_long", limit=TEXT_LENGTH))
                )
                del self.texts[note]
            elif page and own.filter(pk=page.pk, text=text).exists():
                del self.texts[note]
            elif page and page.owner_id is None:
                self.keys[note] = page.key
                vault.remark("replaces", note.file)
        pages.require_room(seat, sum(not self.keys[note] for note in self.texts))
        pictures.require_room(seat, len(self.new_pictures))

    def _picture_names(self) -> dict[Member, str]:
        stored = [*self.seat.campaign.pictures.values_list("name", "digests")]
        known = {digest: name for name, digests in stored for digest in digests.split()}
        taken, names = {fold(name) for name, _digests in stored}, {}
        for member in self.vault.pictures:
            jobs.step()
            if (digest := pictures.digest_of(member.open())) not in known:
                name = pictures.name_for(member.path.name, marked=False)
                if fold(name) in taken:
                    name = pictures.name_for(member.path.name, marked=True)
                known[digest] = self.new_pictures[member] = name
                taken.add(fold(name))
            names[member] = known[digest]
        return names

    def carry_out(self) -> None:
        notes = [*self.texts]
        jobs.expect(len(notes) + len(self.new_pictures))
        for member, name in jobs.counted(self.new_pictures.items()):
            try:
                encoded = pictures.encode(member.open(), member.size)
            except Refusal as refusal:
                # The preview reads only the start of a picture.
                self.late_warnings.append(Remark("left_out", str(member.path), explain(refusal)))
            else:
                pictures.add_picture(self.seat, "", name=name, encoded=encoded)
        for start in range(0, len(notes), PAGES_AT_ONCE):
            batch = notes[start : start + PAGES_AT_ONCE]
            _store(self.seat, "", notes=[(n, self.keys[n], self.texts[n]) for n in batch])
            jobs.step(len(batch))
            index.catch_up(self.seat.campaign)


@action
def _store(change: Change, *, notes: Sequence[tuple[Note, str, str]]) -> Entry:
    change.require_gm()
    for note, key, text in notes:
        page = change.campaign.pages.filter(key=key).first() if key else None
        page = page or Page(campaign=change.campaign, title=note.title, folder=note.folder)
        pages.replace_text(change, page, text, keep_version=True)
    return log_quietly(change, "imported")
