"""Filling a table's notebook, as its pages would."""

import io
import re
from zipfile import ZipFile

from PIL import Image

from dedrel_site.notebook import pages
from dedrel_site.notebook.kinds import page_key
from encounters.clocks.services import create_clock
from tests.pages import words


def image_file(colour="navy", size=(60, 40), name="map.png", **options):
    file = io.BytesIO()
    file.name = name
    Image.new("RGB", size, colour).save(file, **options)
    file.seek(0)
    return file


def zipped(files, name="vault.zip"):
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    file.name = name
    file.seek(0)
    return file


class Notebook:
    def __init__(self, table):
        self.table, self.gm, self.campaign = table, table.gm, table.campaign

    def page(self, path, text="", by=None, **sharing):
        folder, _slash, title = path.rpartition("/")
        key = page_key(pages.create_page(by or self.gm, "", title=title, folder=folder, text=text))
        if sharing:
            pages.share_page(by or self.gm, "", key=key, **sharing)
        return self.campaign.pages.get(key=key)

    def last_page(self):
        return self.campaign.pages.latest("pk")

    def write(self, seat, page, text):
        return self.table.submit(seat, "edit_page", page.key, text=text)

    def text(self, page):
        return self.campaign.pages.get(pk=page.pk).text

    def html(self, seat, page):
        """Of its text alone."""
        whole = self.table.get(seat, "page", page.key, htmx=True).text
        return re.search(r'(?s)id="page-text"[^>]*>(.*?)(<section id="backlinks|</article)', whole)[
            1
        ]

    def read(self, seat, page):
        return words(self.html(seat, page))

    def press(self, seat, page, route, place=0, **data):
        """Use one of the page's buttons, by a word of its address."""
        url = re.findall(rf'hx-(?:post|get)="([^"]*/{route}/[^"]*)"', self.html(seat, page))[place]
        return self.table.client(seat).post(url, data)

    def found(self, seat, typed):
        html = self.table.get(seat, "notebook", htmx=True, find=typed).text
        return re.findall(r"<strong>(.*?)</strong>", html)

    def backlinks(self, seat, page):
        return words(self.table.get(seat, "page", page.key, htmx=True)).partition("Mentioned in ")[
            2
        ]

    def picture(self, by=None, **image):
        self.table.post(by or self.gm, "upload_picture", picture=image_file(**image))
        return self.campaign.pictures.latest("pk")

    def sees(self, seat, picture):
        return self.table.get(seat, "picture", picture.key, "large").status_code == 200

    def clock(self, name="Chase", size=4, **values):
        create_clock(self.gm, "", name=name, size=size, **values)
        return self.campaign.clocks.latest("pk")
