"""What the wheel carries besides code."""

from importlib import metadata

import pytest


def test_the_wheel_carries_its_licences_and_that_of_its_font() -> None:
    try:
        installed = metadata.files("cellwright") or []
    except metadata.PackageNotFoundError:
        pytest.skip("the package was not installed from a wheel")
    files = {file.name: file for file in installed}
    assert {"LICENSE-APACHE", "LICENSE-MIT"} <= files.keys()
    licence = files["font-licences.txt"].read_text(encoding="utf-8")
    assert "Canonical Ltd." in licence
    assert "UBUNTU FONT LICENCE Version 1.0" in licence
