"""Facts about the computer that Shirma runs on. The settings read these."""

import errno
import ipaddress
import locale
import os
import re
import secrets
import socket
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import ifaddr
import platformdirs

Value = TypeVar("Value")
# It is on no real network, so the way to it is the default route.
DOCUMENTATION_ADDRESS = "192.0.2.1"
DEFAULT_PORTS = {"http": 80, "https": 443}


class Unusable(SystemExit):
    """Ends the program with advice. It comes before Django's translations are loaded."""

    def __init__(self, english: str, russian: str) -> None:
        super().__init__(russian if system_language() == "ru" else english)


def data_dir() -> Path:
    chosen = os.environ.get("SHIRMA_DATA_DIR") or platformdirs.user_data_dir("shirma", False)
    folder = Path(chosen).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        for name, mode in {"secret_key": os.R_OK, "shirma.sqlite3": os.R_OK | os.W_OK}.items():
            if (folder / name).exists() and not os.access(folder / name, mode):
                raise PermissionError(errno.EACCES, f"{name}: {os.strerror(errno.EACCES)}")
    except OSError as error:
        raise Unusable(
            f"Shirma cannot use its data folder {folder} ({error.strerror}). "
            "Let this user read and write it, or name another in SHIRMA_DATA_DIR.",
            f"«Ширма» не может работать с папкой данных {folder} ({error.strerror}). "
            "Дайте этому пользователю права на чтение и запись или укажите другую "
            "в SHIRMA_DATA_DIR.",
        ) from None
    return folder


def as_origin(address: str) -> str:
    """An address as a browser names it in the Origin header. Raises ValueError if it has more."""
    parts = urlsplit(address.strip())
    name = (parts.hostname or "").encode("idna").decode()
    has_more = parts.path.strip("/") or parts.query or parts.fragment or parts.username
    is_host = re.fullmatch(r"[a-z0-9.:-]{1,253}", name)
    if parts.scheme not in DEFAULT_PORTS or has_more or not is_host:
        raise ValueError(address)
    port = "" if parts.port in (None, DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{f'[{name}]' if ':' in name else name}{port}"


def setting(name: str, read: Callable[[str], Value], example: str, default: Value) -> Value:
    """An environment variable as `read` takes it."""
    try:
        return read(os.environ[name]) if os.environ.get(name) else default
    except (ValueError, KeyError):
        raise Unusable(
            f"{name} cannot be read. Write it like this: {example}",
            f"Не удаётся прочитать {name}. Образец: {example}",
        ) from None


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        save_secret_key(folder, secrets.token_urlsafe(50))
    return path.read_text().strip()


def save_secret_key(folder: Path, key: str) -> None:
    # A temporary file is readable by its owner only, and a crash cannot leave half a key.
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
        draft.write(key)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(folder / "secret_key")


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, that of its default route first."""
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips}
    addresses = sorted(ipaddress.IPv4Address(ip) for ip in found if isinstance(ip, str))
    usable = [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
    # With no route, a guess: containers and VPNs tend to take the other private ranges.
    routed = default_address()
    return sorted(usable, key=lambda ip: (ip != routed, not ip.startswith("192.168.")))


def default_address() -> str:
    """Connecting a UDP socket only looks up the route. Nothing is sent."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect((DOCUMENTATION_ADDRESS, 9))
        return str(probe.getsockname()[0])
    return ""


def system_language() -> str:
    """The language for the terminal and for the demo's names, where no browser has a say."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    with suppress(ValueError):
        name = name or locale.getlocale()[0]
    return "ru" if (name or "").lower().startswith("ru") else "en"
