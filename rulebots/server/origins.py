"""Which pages may open a socket. A browser lets any page try, and only says which it is."""

import ipaddress
import socket
from urllib.parse import urlsplit

from rulebots.server.config import Config

EVERYWHERE = ("0.0.0.0", "::")
"""As a server's address, these stand for whichever one a client used to get there."""


def is_ours(origin: str | None, host: str, config: Config) -> bool:
    """`host` is the request's header. A program that is no browser sends no origin."""
    if origin is None:
        return True
    try:
        page, asked = _parts(origin), urlsplit(f"//{host}").hostname
    except ValueError:
        return False
    if any(page == _parts(server.url) for server in config.servers):
        return True
    # Another way to this machine. A name that anyone could point at it will not do.
    _, name, port = page
    is_here = (_is_loopback(name) and _is_loopback(asked)) or (name == asked and _is_fixed(name))
    return is_here and any(port == server.port for server in config.servers)


def as_seen_from(hostname: str | None, config: Config) -> Config:
    servers = [
        server.model_copy(update={"address": hostname}) if hostname and server.address in EVERYWHERE else server
        for server in config.servers
    ]
    return config.model_copy(update={"servers": servers})


def _parts(url: str) -> tuple[str, str | None, int]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)


def _is_loopback(name: str | None) -> bool:
    return name in ("localhost", "127.0.0.1", "::1")


def _is_fixed(name: str | None) -> bool:
    try:
        ipaddress.ip_address(name or "")
    except ValueError:
        own = socket.gethostname().lower()
        return name in (own, f"{own}.local")
    return True
