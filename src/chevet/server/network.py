"""The listening socket, and the addresses at which phones can reach it."""

import errno
import ipaddress
import re
import socket
from contextlib import suppress

import ifaddr

from chevet.core.refusal import Refusal

LOOPBACK, EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"
# Always tried in this order, so that a phone finds its seat again after a restart. 0 is any free port.
USUAL_PORTS = (*range(8347, 8357), 0)
# A home network first; 172.16/12 is most often that of containers or virtual machines.
_LIKELIEST = ("192.168.", "10.")
# Adapters that no phone is on: VPNs, virtual machines and containers, as each system names them.
_VIRTUAL = re.compile(
    r"^(u?tun|tap|ppp|ipsec|wg|zt|br-|bridge|veth|virbr|lx[cd]br)|vpn|virtual|vmnet|vmware|vbox|docker|podman"
    r"|hyper-v|parallels|vnic|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|lynx|anyconnect",
    re.IGNORECASE,
)


def listen(port: int | None, *, lan: bool) -> socket.socket:
    host = EVERY_INTERFACE if lan else LOOPBACK
    if port is None:
        for usual in USUAL_PORTS:
            with suppress(OSError):
                return _listen(host, usual)
        raise Refusal("no-port")
    try:
        return _listen(host, port)
    except (OSError, OverflowError) as error:
        busy = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
        raise Refusal("port-busy" if busy else "port-refused", port=str(port)) from None


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 0xFFFF:
        raise OverflowError
    if host != LOOPBACK:
        # Windows and macOS let both listen, and would send the GM's browser to the other server.
        socket.create_server((LOOPBACK, port)).close()
    listener = socket.create_server((host, port))
    # asyncio sets this only on sockets that it made. Without it, a small response can wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest first."""
    ranked = [
        (
            bool(_VIRTUAL.search(adapter.nice_name)),
            [not ip.ip.startswith(start) for start in _LIKELIEST],
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and ip.ip != LOOPBACK and not ipaddress.ip_address(ip.ip).is_link_local
    ]
    return list(dict.fromkeys(address for *_, address in sorted(ranked, key=lambda rank: rank[:2])))
