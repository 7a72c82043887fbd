"""Finds the addresses at which a phone might reach this computer."""

from ipaddress import IPv4Address

import ifaddr

EVERY_ADDRESS, LOOPBACK = "0.0.0.0", "127.0.0.1"
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "virtualbox", "vbox", "hyper-v", "wsl")
TUNNELS = ("tun", "tap", "wg", "wireguard", "tailscale", "zerotier", "vpn", "ppp")
TROUBLE = (
    "Nobody has joined yet. Each device must be on the same Wi-Fi as this one, and not a guest network. "
    "Switch off any VPN, and let Flagboss through this computer’s firewall. "
    "If all else fails, turn on one phone’s hotspot and join everything to that."
)
PATIENCE_SECONDS = 30


def local_addresses() -> list[str]:
    """The likeliest first. With no network at all, only this computer's own."""
    found = [
        (_unlikeliness(adapter.nice_name.lower(), IPv4Address(each.ip)), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not IPv4Address(each.ip).is_loopback
    ]
    return list(dict.fromkeys(address for _, address in sorted(found))) or [LOOPBACK]


def _unlikeliness(adapter: str, address: IPv4Address) -> tuple[bool, ...]:
    made_up = any(word in adapter for word in (*VIRTUAL, *TUNNELS))
    return address.is_link_local, made_up, not address.is_private, not str(address).startswith("192.168.")
