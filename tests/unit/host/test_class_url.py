import socket
from types import SimpleNamespace

import ifaddr
import platformdirs
import pytest

from framelab.cli.serve import print_class_urls
from framelab.server.urls import ServerUrlStore


@pytest.fixture
def network_host(monkeypatch, tmp_path):
    """A fake machine on a local network."""
    network_host = SimpleNamespace(ip_address="192.0.2.7", has_name=False)

    def list_adapters():
        ip_addresses = {
            "lo": "127.0.0.1",
            "docker0": "198.51.100.1",
            "wlan0": network_host.ip_address,
        }
        return [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)])
            for name, ip in ip_addresses.items()
        ]

    def resolve_name(name):
        if not network_host.has_name:
            raise socket.gaierror
        return name, [], [network_host.ip_address]

    monkeypatch.setattr(ifaddr, "get_adapters", list_adapters)
    monkeypatch.setattr(socket, "gethostname", lambda: "Room-4")
    monkeypatch.setattr(socket, "gethostbyname_ex", resolve_name)
    monkeypatch.setattr(platformdirs, "user_state_path", lambda _: tmp_path / "state")
    return network_host


@pytest.fixture
def start_server(network_host, tmp_path, capsys):
    def print_urls(port=8000):
        print_class_urls(tmp_path, "0.0.0.0", port)
        return capsys.readouterr().out

    return print_urls


def test_the_class_gets_the_real_networks_url_and_a_qr_code(start_server):
    output = start_server()
    assert "Students open http://192.0.2.7:8000/" in output and "█" in output


def test_the_host_name_keeps_the_url_when_the_ip_address_changes(network_host, start_server):
    network_host.has_name = True
    start_server()
    network_host.ip_address = "192.0.2.99"
    output = start_server()
    assert "Students open http://room-4.local:8000/" in output and "has changed" not in output


def test_a_url_that_still_works_is_kept_when_a_name_appears(network_host, start_server):
    start_server()
    network_host.has_name = True
    assert "Students open http://192.0.2.7:8000/" in start_server()


def test_the_port_is_persisted_and_a_change_says_how_to_get_work_back(start_server, tmp_path):
    start_server(8123)
    assert ServerUrlStore(tmp_path).load_port() == 8123
    assert "Start again with --port 8123" in start_server(9000)


def test_a_new_ip_address_says_how_to_get_work_back(network_host, start_server):
    start_server()
    network_host.ip_address = "192.0.2.99"
    output = start_server()
    assert "last time it was http://192.0.2.7:8000/" in output and "exports" in output
