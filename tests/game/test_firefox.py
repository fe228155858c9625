"""Saved games in Firefox, where storage belongs to the file's path."""

import json
import os
import subprocess
from contextlib import contextmanager

import pytest

from tests.samples import SMALL, cli

pytestmark = pytest.mark.system

PREFERENCES = {
    "marionette.port": 0,  # Any free one on the loopback, which Firefox writes to the profile.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,",
}


@contextmanager
def firefox(profile):
    from marionette_driver import Wait
    from marionette_driver.marionette import Marionette

    profile.mkdir(exist_ok=True)
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("".join(lines))
    (port := profile / "MarionetteActivePort").unlink(missing_ok=True)
    process = subprocess.Popen(
        ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile],
        env={"PATH": os.environ["PATH"], "HOME": profile, "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},
    )
    try:
        Wait(None, timeout=60).until(lambda _: port.exists() and port.read_text())
        driver = Marionette("127.0.0.1", port=int(port.read_text()))
        driver.start_session()
        driver.timeout.implicit = 10
        yield driver
        driver._send_message("Marionette:Quit")  # `quit` only ends a Firefox that it started.
        driver.delete_session(send_request=False)
        process.wait(30)
    finally:
        process.kill()
        process.wait()


def test_a_game_reopens_from_its_file_even_after_another_is_written_over_it(tmp_path):
    path, cell = tmp_path / "game.html", '[data-cell="4"]'
    assert cli("play", "-", "-o", path, stdin=SMALL).exit_code == 0
    with firefox(tmp_path / "profile") as driver:
        driver.navigate(path.as_uri())
        driver.find_element("css selector", cell).send_keys("7")
    with firefox(tmp_path / "profile") as driver:
        driver.navigate(path.as_uri())
        assert driver.find_element("css selector", f"{cell} .entry").text == "7"
        driver.navigate("about:blank")
        assert cli("play", "sudoku", "--rows", 4, "--count", 2, "-o", path).exit_code == 0
        driver.navigate(path.as_uri())
        driver.find_element("css selector", "#resumable button").click()
        assert driver.find_element("css selector", f"{cell} .entry").text == "7"
