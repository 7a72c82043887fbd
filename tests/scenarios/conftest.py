import pytest

from flagboss.content.scenarios.files import load_scenarios


@pytest.fixture(scope="session")
def mission():
    return next(each.scenario for each in load_scenarios().scenarios if each.path.stem == "up-and-at-em")
