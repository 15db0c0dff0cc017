from dataclasses import dataclass

__all__ = ["Name"]


@dataclass(frozen=True, slots=True)
class Name:
    """A rulebook term in both languages. People type either, so both are data."""

    en: str
    ru: str

    def in_language(self, language: str) -> str:
        return self.ru if language.startswith("ru") else self.en


def key_of(name: Name) -> str:
    return name.en.lower().replace(" ", "_")


# A rulebook term, or a name that someone has typed.
Label = Name | str
