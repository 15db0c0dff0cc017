from collections.abc import Mapping
from types import MappingProxyType

__all__ = ["Refusal"]


class Refusal(Exception):
    """Something that the rules do not allow.

    `code` is stable, `details` holds what is needed to word the refusal in any language,
    and `str()` is a sentence in English.
    """

    def __init__(self, code: str, message: str = "", **details: object) -> None:
        super().__init__(code, message)
        self.code = code
        self._message = message
        self._details = details

    @property
    def details(self) -> Mapping[str, object]:
        return MappingProxyType(self._details)

    def __str__(self) -> str:
        return self._message or self.code
