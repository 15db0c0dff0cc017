"""A GM at 1440 px, three players at 360 px and a table screen, on a server that has never run.

With SCREENSHOTS=FOLDER, each step leaves a picture there.
"""

import itertools
import os
import re
import time
from contextlib import contextmanager
from pathlib import Path

from django.utils import translation
from playwright.sync_api import expect

from tests.browser.actions import wait_until_live
from tests.factories import PASSWORD
from tests.notebooks import image_file

# Requests fail by design while a phone is offline or the server is off.
NO_FAULT = ("ERR_INTERNET", "ERR_CONNECTION", "ERR_INCOMPLETE_CHUNKED", "ERR_EMPTY_RESPONSE")
# htmx repeats those failures, and also complains when a newer request takes an older one's place.
NO_FAULT += ("htmx:afterRequest", "htmx:sendError", "htmx:sendAbort")


def picture(colour, name):
    data = image_file(colour, size=(1600, 900)).read()
    return {"name": name, "mimeType": "image/png", "buffer": data}


class Evening:
    def __init__(self, name, language, server, new_page):
        self.name, self.language, self.server, self.throw = name, language, server, server.throw
        # Only the first phone keeps a copy. The others are as on a plain-HTTP network.
        workers = ("block", "allow", "block", "block", "block")
        self.pages = [
            new_page(width, server.url, locale=language, service_workers=worker)
            for width, worker in zip((1440, 360, 360, 360, 1600), workers, strict=True)
        ]
        self.gm, *self.phones, self.screen = self.pages
        self.steps, self.taps, self.console = itertools.count(1), 0, []
        self.last_tap, self.step = {}, "the start"
        for page in self.pages:
            page.on("console", self.hear)

    def hear(self, said):
        if said.type == "error" and not any(code in said.text for code in NO_FAULT):
            self.console.append(f"after {self.step}: {said.text}")

    def say(self, english, context=None):
        with translation.override(self.language):
            return (
                translation.pgettext(context, english) if context else translation.gettext(english)
            )

    def tap(self, target):
        """The page drops a tap that follows another as fast as a double tap would."""
        self.taps += 1
        since = time.monotonic() - self.last_tap.get(target.page, 0)
        target.page.wait_for_timeout(max(0, 420 - since * 1000))
        target.click()
        self.last_tap[target.page] = time.monotonic()

    def press(self, scope, english, context=None):
        name = self.say(english, context)
        controls = scope.get_by_role("button", name=name).or_(scope.get_by_role("link", name=name))
        self.tap(controls.first)

    def menu(self, page, english):
        self.tap(page.locator(".bar .menu > summary"))
        self.press(page.locator(".bar .menu-list"), english)

    def fill(self, scope, values):
        for name, value in values.items():
            scope.locator(f'[name="{name}"]').fill(str(value))

    def submit(self, page):
        self.tap(page.locator("#dialog footer .primary"))
        expect(page.locator("#dialog")).to_be_hidden()

    def close(self, page):
        self.press(page.locator("#dialog header"), "Close")
        expect(page.locator("#dialog")).to_be_hidden()

    def search(self, page, words, match):
        self.tap(page.locator("#open-search"))
        self.fill(page.locator("#dialog"), {"q": words})
        found = page.locator("#dialog .match", has_text=match).first
        expect(found).to_be_visible()
        self.look("search", page)
        self.tap(found)

    def write(self, text, picture=None):
        area = self.gm.locator("#editor textarea")
        area.fill(text)
        if picture:
            self.gm.locator("#upload [type=file]").set_input_files(picture)
            expect(area).to_have_value(re.compile(r"!\[\[.*webp"))
        self.look("editor", self.gm)
        self.press(self.gm.locator("#leaf"), "Done")
        expect(self.gm.locator("#page-text")).to_be_visible()

    @contextmanager
    def server_off(self):
        self.server.kill()
        for page in self.pages:
            expect(page.locator(".reconnecting").first).to_be_visible()
        yield
        self.server.start()

    def card(self, kind):
        return self.gm.locator(f"[role=log] .card.{kind}").last

    @contextmanager
    def at_most(self, taps):
        before = self.taps
        yield
        assert self.taps - before <= taps

    def look(self, step, *pages):
        """Nothing scrolls sideways."""
        self.step, number = step, next(self.steps)
        for page in pages:
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), step
            if folder := os.environ.get("SCREENSHOTS"):
                page.wait_for_timeout(400)
                who = ("gm", 1, 2, 3, "screen")[self.pages.index(page)]
                page.screenshot(path=Path(folder, f"{self.name}-{number:02}-{step}-{who}.png"))

    # What every evening has.

    def gather(self, game, campaign, names):
        gm = self.gm
        gm.goto(self.server.read_until("/welcome/")[-1].split()[-1])
        self.fill(gm, {"username": names[0], "password": PASSWORD})
        self.look("first-run", gm)
        self.press(gm, "Create account")
        self.fill(gm, {"name": campaign})
        gm.locator(f'[name=game][value="{game}"]').check()
        self.look("campaign", gm)
        self.press(gm, "Start the campaign")
        self.look("empty-table", gm)
        self.press(gm, "Invite players")
        for phone, name in zip(self.phones, names[1:], strict=True):
            phone.goto(gm.locator("#share-url").input_value())
            self.fill(phone, {"name": name})
            if phone is self.phones[0]:
                self.look("invite", gm, phone)
            self.press(phone, "Take a seat")
            expect(gm.locator("#seats")).to_contain_text(name)
        self.press(gm, "To the table")
        self.look("seated", gm, self.phones[0])

    def pick_a_look(self, mood):
        self.menu(self.gm, "Mood and cover")
        self.gm.locator(f"[name=mood][value={mood}]").check()
        self.gm.locator("[name=cover]").set_input_files(picture("sienna", "cover.png"))
        self.look("mood", self.gm)
        self.submit(self.gm)
        expect(self.phones[0].locator("html")).to_have_attribute("data-mood", mood)
        assert self.phones[0].request.get("/").text().count("/medium.webp") == 1

    def set_up_the_screen(self):
        self.menu(self.gm, "Table screen")
        self.press(self.gm, "Make a link")
        link = self.gm.locator("#share-url").input_value()
        self.press(self.gm, "Replace the link")
        expect(self.gm.locator("#share-url")).not_to_have_value(link)
        self.screen.goto(self.gm.locator("#share-url").input_value())
        wait_until_live(self.screen)
        self.look("screen", self.gm, self.screen)
        self.press(self.gm, "To the table")
        wait_until_live(self.gm)

    def start_building(self, phone, name):
        self.press(phone, "Create my character")
        self.fill(phone.locator("#dialog"), {"name": name})
        self.press(phone, "Start building")
        expect(phone.locator("#save-bar")).to_be_visible()

    def finish_building(self, phone):
        expect(phone.locator("#save-bar")).to_contain_text(self.say("All by the rules"))
        if phone is self.phones[0]:
            self.look("builder", phone)
        self.tap(phone.locator("#save"))
        expect(phone.locator("#vitals")).to_be_visible()
        wait_until_live(phone)

    def add_part(self, page, tab, kind, values, **selected):
        self.tap(page.locator(f'[name=section][value="{tab}"]'))
        self.tap(page.locator(f'a[href$="/parts/{kind}/"]'))
        self.fill(page.locator("#dialog"), values)
        for name, value in selected.items():
            page.locator(f"#dialog [name={name}]").select_option(value)
        self.look(f"add-{kind}", page)
        self.submit(page)
        self.tap(page.locator('[name=section][value="rolls"]'))

    def make_npc(self, values):
        self.press(self.gm, "New NPC")
        self.fill(self.gm.locator("#dialog"), values)
        self.look("npc", self.gm)
        self.submit(self.gm)
        expect(self.gm.locator("#stage h1")).to_have_text(values["name"])

    def prepare_encounter(self, npc, name=""):
        self.gm.keyboard.press("f")
        self.press(self.gm, "New encounter")
        self.gm.locator("#copies").get_by_label(npc, exact=True).fill("2")
        self.gm.locator("#dialog [name=together]").uncheck()
        self.fill(self.gm.locator("#dialog"), {"name": name})
        self.look("line-up", self.gm)
        self.press(self.gm, "Keep for later")
        expect(self.gm.locator(".plan")).to_contain_text(f"{npc} ×2")

    def start_session(self, number):
        self.tap(self.gm.locator(f'#prompts [formaction$="/sessions/{number}/start/"]'))
        expect(self.phones[0].locator(".bar-title")).to_contain_text(str(number))

    def talk(self, line, skill, face):
        """The GM sets the scene, and a player rolls without being asked."""
        self.gm.keyboard.press("/")
        self.gm.keyboard.type(f"{line}\n")
        self.gm.keyboard.press("Escape")
        phone = self.phones[0]
        expect(phone.locator("#announcement")).to_contain_text(line)
        self.throw(face)
        with self.at_most(2):
            self.tap(phone.locator(f"#stage #{skill}"))
            self.look("own-roll", phone)
            self.submit(phone)
        expect(phone.locator("#latest .result")).to_be_visible()
        self.look("social", self.gm, phone)

    def answer(self, phone, *faces):
        self.throw(*faces)
        with self.at_most(1):
            self.tap(phone.locator(".prompt .primary"))
        expect(phone.locator("[id^=prompt-]")).to_have_count(0)

    def sneak(self, skill, method, guard, opposing, faces):
        self.gm.keyboard.press("c")
        form = self.gm.locator("#call")
        self.tap(form.get_by_role("button", name=skill))
        self.press(form, "Everyone or nobody")
        form.locator("[name=who]").first.check()
        form.locator(f'[name=method][value="{method}"]').check()
        form.locator("[name=opponent]").select_option(label=guard)
        self.fill(form, {"opposing": opposing})
        self.look("call-sneak", self.gm)
        self.throw(*faces)
        self.submit(self.gm)
        sneak = self.phones[0]
        expect(sneak.locator(".prompt .primary")).to_be_visible()
        self.look("asked", self.gm, sneak)
        self.tap(sneak.locator(".prompt .primary"))
        expect(self.card("check").locator(".result")).to_have_count(2)
        self.look("sneaked", self.gm, sneak)

    def climb(self, skill, choice, faces, method=""):
        """The last phone is offline when the check is called."""
        late = self.phones[-1]
        late.context.set_offline(True)
        with self.at_most(4):
            self.press(self.gm, "Call for a check")
            self.tap(self.gm.locator("#call").get_by_role("button", name=skill))
            self.tap(self.gm.locator(f"#call {choice}"))
            if method:
                # Making it a majority check is a choice on top of calling for one.
                self.gm.locator(f'#call [name=method][value="{method}"]').check()
            self.submit(self.gm)
        expect(late.locator(".reconnecting").first).to_be_visible()
        self.look("offline", self.gm, late)
        for phone, face in zip(self.phones, faces, strict=True):
            if phone is late:
                late.context.set_offline(False)
            self.answer(phone, face)
        expect(self.card("check").locator(".roll .result")).to_have_count(3)
        self.look("climbed", self.gm, late)

    def start_fight(self, scope, *faces):
        self.throw(*faces)
        self.press(scope, "Start the fight")
        expect(self.phones[0].locator(".actor.active")).to_be_visible()
        self.look("fight", self.gm, *self.phones[:2], self.screen)

    def strike(self, name, amount):
        self.gm.keyboard.press("d")
        self.fill(self.gm.locator("#dialog"), {"formula": amount})
        self.gm.locator("#dialog").get_by_role("checkbox", name=name).check()
        self.press(self.gm.locator("#dialog"), "Damage")
        expect(self.gm.locator("#dialog")).to_be_hidden()

    def health(self, name):
        return self.gm.locator(".place", has_text=name).locator(".health b")

    def slip(self, name):
        """Damage goes to the wrong character, and is taken back."""
        before = self.health(name).inner_text()
        self.strike(name, 9)
        expect(self.health(name)).not_to_have_text(before)
        self.gm.wait_for_timeout(420)
        self.gm.keyboard.press("u")
        expect(self.health(name)).to_have_text(before)
        self.look("undone", self.gm, self.phones[1])

    def end_fight(self):
        self.tap(self.gm.locator("#fight-menu summary"))
        self.press(self.gm, "End the fight")
        expect(self.phones[0].locator("#vitals")).to_be_visible()

    def heal_and_rest(self, face, reading):
        phone = self.phones[0]
        self.tap(phone.locator("#sheet-menu summary"))
        self.press(phone, "Heal someone")
        self.look("heal", phone)
        self.throw(face)
        self.submit(phone)
        expect(phone.locator("#vitals")).to_contain_text(reading)
        self.gm.keyboard.press("r")
        expect(self.gm.locator(".outlooks")).to_be_visible()
        self.look("rest", self.gm, phone)
        self.submit(self.gm)

    def award(self, amount, reason):
        self.gm.keyboard.press("p")
        self.press(self.gm, "Award")
        self.fill(self.gm.locator("#dialog"), {"amount": amount, "reason": reason})
        self.submit(self.gm)
        expect(self.phones[1].locator("#latest")).to_contain_text(f"+{amount}")

    def grow(self, spent):
        phone = self.phones[1]
        self.press(phone, "Spend")
        for fold in phone.locator("details.spread:not([open]) > summary").all()[:1]:
            fold.click()
        self.fill(phone, spent)
        expect(phone.locator("#save-bar b").first).not_to_have_text("0")
        self.look("growth", self.gm, phone)
        self.press(phone, "Confirm")
        expect(phone.locator("#vitals")).to_be_visible()

    def end_session(self):
        self.menu(self.gm, "End the game session")
        expect(self.phones[1].locator("#copy-offer")).to_be_visible()
        self.look("ended", self.gm, self.phones[1], self.screen)

    def read_the_figures(self):
        self.press(self.card("moment"), "Recap")
        expect(self.gm.locator(".chart")).to_be_visible()
        self.phones[1].goto(self.gm.url)
        self.look("figures", self.gm, self.phones[1])

    def start_next_session(self, number):
        self.tap(self.gm.locator(".bar .menu > summary"))
        self.look("menu", self.gm)
        self.tap(self.gm.locator(f'.menu-list [formaction$="/sessions/{number}/start/"]'))
        expect(self.phones[0].locator(".bar-title")).to_contain_text(str(number))
        self.look("next-session", self.gm, self.phones[0])
