"""Input at each stated limit, and past it, sent to a server that may take 1 GB in all."""

import io
import re
import resource
import time
from base64 import b64encode
from pathlib import Path
from secrets import token_urlsafe

from openpyxl import Workbook
from PIL import Image
from pillow_heif import register_heif_opener

from dedrel_site.files.archives.reading import LONGEST_LINE
from dedrel_site.files.images import MAX_MEGAPIXELS
from tests.bench.live import process_figure
from tests.bench.world import Party
from tests.dedrel_site.files.test_archives import contents, exported, zipped
from tests.pages import fields

CAP = 2**30
MEGABYTE = 2**20
HEADER = ["Name", "Dexterity", "Strength", "Stealth", "Bows", "Notes"]
# A form that is accepted redirects, and one that is refused comes back.
ACCEPTED, SHOWN = 302, 200


def picture(kind, megapixels):
    register_heif_opener()
    size, file = (8000, megapixels * 125), io.BytesIO()
    quick = {"speed": 10, "method": 0, "enc_params": {"preset": "ultrafast"}}
    mode = "RGB" if kind in ("JPEG", "HEIF") else "RGBA"
    Image.new(mode, size, "#4080c080").save(file, kind, progressive=True, **quick)
    return file.getvalue()


def roster_rows(count):
    return [HEADER, *([f"Guard {n}", 2, 3, 1, 2, token_urlsafe(1850)] for n in range(count))]


def as_csv(rows):
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def as_xlsx(rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def archive_with(party, change):
    files = contents(exported(party.gm))
    name = next(name for name in files if name.startswith("entries"))
    return zipped(files | {name: change(files[name])})


class Trial:
    def __init__(self, server):
        self.party, self.pid, self.figures = Party(), server.process.pid, {}
        self.client = server.client(self.party, self.party.gm)
        del self.client.headers["HX-Request"]
        self.client.timeout = 600
        resource.prlimit(self.pid, resource.RLIMIT_DATA, (CAP, CAP))

    def send(self, name, path, status, says="", **form):
        # This makes the peak start again from the present size.
        Path(f"/proc/{self.pid}/clear_refs").write_text("5")
        began = time.perf_counter()
        reply = self.client.request("POST" if form else "GET", path, **form)
        self.figures[f"limit_{name}_s"] = time.perf_counter() - began
        self.figures[f"limit_{name}_mib"] = process_figure(self.pid, "VmHWM") / 1024
        errors = re.findall(r'class="error[^>]*>([^<]*)', reply.text)
        assert (reply.status_code, says in reply.text) == (status, True), (name, reply, errors)
        return reply

    def pictures(self):
        path = self.party.url("edit_profile", self.party.heroes[0].key)
        form = fields(self.client.get(path))
        for kind, most in MAX_MEGAPIXELS.items():
            files = {"portrait": picture(kind, most)}
            self.send(kind.lower(), path, ACCEPTED, data=form | {"action_key": kind}, files=files)
            upload = {"picture": picture(kind, most)}
            self.send(
                f"page_{kind.lower()}", self.party.url("upload_picture"), ACCEPTED, files=upload
            )
        files = {"portrait": picture("PNG", 65)}
        self.send("past_picture", path, SHOWN, "megapixels", data=form, files=files)

    def rosters(self):
        path, role = self.party.url("import_characters"), {"role": "npcs"}
        rows = roster_rows(2000)
        for name, file, says in [
            ("csv", as_csv(rows), "Guard 1999"),
            ("xlsx", as_xlsx(rows), "Guard 1999"),
            ("commas", b"," * 5 * MEGABYTE, 'class="error'),
            ("past_roster", b"a" * 6 * MEGABYTE, "5 MB"),
        ]:
            self.send(name, path, SHOWN, says, data=role, files={"uploads": file})
        confirmed = role | {"carried": b64encode(as_csv(rows)).decode()}
        self.send("2000_characters", path, ACCEPTED, data=confirmed, files={"uploads": ("", b"")})

    def fight(self):
        path, hero = self.party.url("new_fight"), self.party.heroes[0]
        form = fields(self.send("new_encounter", path, SHOWN))
        copies = next(name for name in form if name.startswith("copies-"))
        form |= {"party": hero.key, "start": "1"}
        self.send("past_fight", path, SHOWN, "200", data=form | {copies: 200})
        self.send("fight", path, ACCEPTED, data=form | {copies: 199})

    def archives(self):
        big = Party()
        big.fill_log(15_500)
        # The longest messages, which come to just under 200 MB with their search text.
        big.campaign.entries.filter(kind="chat").update(
            facts={"text": "я" * 3200}, search="я" * 3200
        )
        self.send("archive", "/import/", ACCEPTED, files={"archive": exported(big.gm)})
        for name, line, says in [
            ("longest_line", "[" + "{}," * (LONGEST_LINE // 3 - 2) + "{}]\n", "damaged"),
            ("past_line", "[" + "{}," * 60 * MEGABYTE + "{}]\n", "damaged"),
            ("past_archive", " " * 201 * MEGABYTE, "200 MB"),
        ]:
            file = archive_with(Party(), lambda rows, line=line: rows + line)
            self.send(name, "/import/", SHOWN, says, files={"archive": file})


def under_a_cap(server):
    trial = Trial(server)
    for step in (trial.pictures, trial.rosters, trial.fight, trial.archives):
        step()
    peaks = [figure for name, figure in trial.figures.items() if name.endswith("mib")]
    return trial.figures | {"limits_peak_mib": max(peaks)}
