"""Purses, stashes and shops, used through their dialogs."""

import re
from html import unescape

from characters.models import Item, Stash
from rules import money
from tests.pages import words


def refusal(response):
    """What the dialog or a notice says is wrong, or "" if it worked."""
    if response.status_code in (204, 302):
        return ""
    assert response.status_code == 200
    errors = re.findall(r'<(p|div)[^>]* class="[^"]*\berror\b[^>]*>(.*?)</\1>', response.text, re.S)
    assert errors, words(response)
    return " ".join(words(text) for _tag, text in errors)


def coins(purse):
    """Form fields for a purse, or for so many of the smallest coin."""
    purse = {1: purse} if isinstance(purse, int | str) else purse
    return {f"coins-{worth}": count for worth, count in purse.items()}


class Market:
    """Ann plays the Thief, and Bo the Monk."""

    def __init__(self, table, thief=None, monk=None):
        self.table, self.gm = table, table.gm
        self.thief = thief or table.character("Thief", seat=table.ann)
        self.monk = monk or table.character("Monk", seat=table.bo)

    def send(self, seat, route, *args, **data):
        return refusal(self.table.post(seat or self.gm, route, *args, htmx=True, **data))

    def purse(self, hero, button, amount, **data):
        return self.send(hero.seat, "purse", hero.key, **{button: ""}, **coins(amount), **data)

    def give(self, part, to, **data):
        giver, kind = part.character, part._meta.model_name
        return self.send(giver.seat, "give", giver.key, kind, part.key, to=to.key, **data)

    def stash(self, kind="loot", name="Chest", holding=0, **fields):
        fields = {"name": name, "kind": kind, "is_open": "on"} | coins(holding) | fields
        assert refusal(self.table.submit(self.gm, "new_stash", **fields)) == ""
        return self.table.campaign.stashes.latest("pk")

    def edit(self, stash, **fields):
        return refusal(self.table.submit(self.gm, "edit_stash", stash.key, **fields))

    def stock(self, stash, name="Potion", quantity=1, price=0):
        fields = {"name": name, "quantity": quantity, "price": price}
        assert self.send(self.gm, "add_lot", stash.key, **fields) == ""
        return stash.lots.latest("pk")

    def button(self, hero, stash, name, verb="take"):
        """The value of a thing's button, as the hero's player is shown it."""
        page = self.table.get(hero.seat or self.gm, "stash", stash.key, taker=hero.key).text
        found = re.findall(rf'name="{verb}" value="([^"]+)" aria-label="([^"]+): ', page)
        return next(value for value, label in found if unescape(label) == name)

    def press(self, hero, stash, button, count=1, verb="take"):
        data = {verb: button, f"count-{button.partition('.')[0]}": count}
        return self.send(hero.seat, "stash", stash.key, taker=hero.key, **data)

    def take(self, hero, stash, name="Potion", count=1):
        return self.press(hero, stash, self.button(hero, stash, name), count)

    def put(self, hero, stash, name, count=1):
        return self.press(hero, stash, self.button(hero, stash, name, "put"), count, "put")

    def split(self, seat, stash):
        return self.send(seat, "stash", stash.key, split="")

    def undo(self, entry=None):
        return self.send(self.gm, "undo", (entry or self.table.last_entry()).key)

    def coins_of(self, holder):
        if isinstance(holder, Stash):
            return Stash.objects.get(pk=holder.pk).purse
        sheet = self.table.sheet(holder)
        return sheet.purse.purse_in(sheet.campaign)

    def worth(self, holder):
        return money.total(self.coins_of(holder))

    def things(self, holder):
        if isinstance(holder, Stash):
            return {str(lot): lot.quantity for lot in holder.lots.all()}
        return dict(Item.objects.filter(character=holder).values_list("name", "quantity"))

    def log(self, seat):
        return words(self.table.get(seat, "log_page", after=0))
