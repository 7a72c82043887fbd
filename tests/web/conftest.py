from contextlib import closing

import pytest

from flagboss.web.server import Server
from tests.phones import SMALL_PHONE, ChromiumPhone, chromium, run_posted
from tests.web.phones import Table


@pytest.fixture
def table(store, content):
    return Table(store, content)


@pytest.fixture
def server(table):
    with closing(Server(table.sharing, "127.0.0.1", 0)) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def join(browser, table, server):
    """Opens a seat's link in Chromium, or with no seat the bare address."""
    phones = []

    def join(role="", size=SMALL_PHONE):
        link = server.link(role, "127.0.0.1") if role else server.home("127.0.0.1")
        phones.append(phone := ChromiumPhone(browser, lambda: run_posted(table.host), link, size))
        if role:
            phone.wait_for_state("seated")
        return phone

    yield join
    for phone in phones:
        phone.page.close()
        assert phone.errors == []
