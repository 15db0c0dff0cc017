"""Facts about the computer that Shirma runs on. The settings read these."""

import ipaddress
import locale
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import ifaddr
import platformdirs


def data_dir() -> Path:
    chosen = os.environ.get("SHIRMA_DATA_DIR") or platformdirs.user_data_dir("shirma", False)
    folder = Path(chosen).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        # A temporary file is readable by its owner only, and a crash cannot leave half a key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(path)
    return path.read_text().strip()


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be the home network's first."""
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips}
    addresses = [ipaddress.ip_address(ip) for ip in found if isinstance(ip, str)]
    usable = [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
    # Containers and VPNs tend to take the other private ranges.
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip[:3] != "10.", ip))


def system_language() -> str:
    """The language for the terminal and for the demo's names, where no browser has a say."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    with suppress(ValueError):
        name = name or locale.getlocale()[0]
    return "ru" if (name or "").lower().startswith("ru") else "en"
