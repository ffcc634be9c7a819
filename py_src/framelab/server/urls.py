"""The URL that students open. Browser storage is scoped by origin, so it must be stable."""

import ipaddress
import json
import socket
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import ifaddr
import platformdirs

from framelab.labs.model import compute_digest

WILDCARD_HOSTS = ("0.0.0.0", "::")
VIRTUAL_ADAPTER_NAMES = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "virtualbox",
    "hyper-v",
    "utun",
)
LOOKUP_TIMEOUT_SECONDS = 1.0


@dataclass(frozen=True)
class ServerUrlStore:
    """Persists the URLs at which `directory` was last served to a class."""

    directory: Path

    def load_urls(self) -> list[str]:
        try:
            return list(json.loads(self._path.read_bytes())["urls"])
        except OSError, ValueError, LookupError:
            return []

    def load_port(self) -> int | None:
        return next((urlsplit(url).port for url in self.load_urls()), None)

    def save_urls(self, urls: list[str]) -> None:
        with suppress(OSError):  # The home directory may be read-only.
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_text(json.dumps({"version": 1, "urls": urls}))

    @property
    def _path(self) -> Path:
        name = compute_digest(bytes(self.directory.resolve()))
        return Path(platformdirs.user_state_path("framelab"), f"{name}.json")


def format_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def list_class_urls(host: str, port: int, previous_urls: list[str]) -> list[str]:
    """Every URL at which students may reach this machine, with the preferred one first."""
    if host not in WILDCARD_HOSTS:
        return [format_url(host, port)]
    ip_addresses = list_ip_addresses()
    urls = [format_url(name, port) for name in (*resolve_host_names(ip_addresses), *ip_addresses)]
    return sorted(urls, key=lambda url: url not in previous_urls[:1])


def list_ip_addresses() -> list[str]:
    candidates = [
        (
            any(word in adapter.nice_name.lower() for word in VIRTUAL_ADAPTER_NAMES),
            ipaddress.ip_address(entry.ip),
        )
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    candidates.sort(key=lambda pair: (pair[0], pair[1].is_link_local))
    return [str(address) for _, address in candidates if not address.is_loopback]


def resolve_host_names(ip_addresses: list[str]) -> list[str]:
    """The host name, if it resolves to one of `ip_addresses`. It outlives a DHCP lease."""
    name = socket.gethostname().lower()
    name = name if "." in name else f"{name}.local"
    names = []

    def resolve_name() -> None:
        with suppress(OSError, UnicodeError):
            if set(socket.gethostbyname_ex(name)[2]) & set(ip_addresses):
                names.append(name)

    # `gethostbyname_ex` has no timeout parameter.
    thread = Thread(target=resolve_name, daemon=True)
    thread.start()
    thread.join(LOOKUP_TIMEOUT_SECONDS)
    return names


def format_change_notices(previous_urls: list[str], urls: list[str]) -> list[str]:
    """Warnings for the teacher about `previous_urls` that are no longer served."""
    if not previous_urls or previous_urls[0] in urls:
        removed_urls = ", ".join(url for url in previous_urls[1:] if url not in urls)
        return [
            f"{removed_urls} is gone. Anyone who used it must import their exported work."
        ] * bool(removed_urls)
    previous_url = urlsplit(previous_urls[0])
    if previous_url.hostname in {urlsplit(url).hostname for url in urls}:
        advice = f"Start again with --port {previous_url.port}"
    else:
        advice = (
            f"Join the same network as then, or ask IT to give this machine {previous_url.hostname}"
        )
    return [
        f"The address has changed: last time it was {previous_urls[0]}",
        "Students' work is safe in their browsers, but shows only at that address.",
        f"{advice}, and it is back.",
        "To move it here, each student exports their work there and imports it at the new address.",
    ]
