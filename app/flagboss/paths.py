"""Where the shipped files and the player's own files live."""

import os
from pathlib import Path

SCENARIOS = "scenarios"
"""The folder of scenarios, among the resources and in the data folder."""


def bundled() -> Path:
    """The folder that holds `datacards` and `resources`: inside a wheel, else the checkout."""
    package = Path(__file__).resolve().parent
    inside = package / "_bundled"
    return inside if inside.is_dir() else package.parents[1]


def data_folder() -> Path:
    if chosen := os.environ.get("FLAGBOSS_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("flagboss", appauthor=False)
