"""Firefox and WebKit, each through its own driver."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests import cast

from . import boards

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
GECKODRIVER = shutil.which("geckodriver")
WEBKIT_DRIVER = shutil.which("WebKitWebDriver")


@pytest.fixture
def firefox():
    if not (FIREFOX and GECKODRIVER):
        pytest.skip("needs Firefox and geckodriver on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(GECKODRIVER)) as driver:
        yield driver


@pytest.fixture
def webkit():
    if not (WEBKIT_DRIVER and shutil.which("Xvfb")):
        pytest.skip("needs WebKitWebDriver and Xvfb on the PATH")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}", "LANGUAGE": "en"}
            service = webdriver.WebKitGTKService(WEBKIT_DRIVER, env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                driver.set_window_size(1200, 850)
                yield driver
        finally:
            screen.terminate()


def opened(driver, served, puzzle):
    driver.get(served.url + puzzle.get_absolute_url())
    WebDriverWait(driver, 20).until(lambda _: driver.find_element(By.CSS_SELECTOR, "[data-saved=true]"))
    return driver.find_elements(By.CSS_SELECTOR, "[role=gridcell]")


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_it_drags_undoes_and_solves(served, request, name):
    driver = request.getfixturevalue(name)
    cells = opened(driver, served, cast.ring())
    assert cells[0].size == {"width": 80, "height": 80}

    hand = webdriver.ActionChains(driver, duration=0)
    hand.drag_and_drop(cells[0], cells[2])
    if name == "webkit":  # its driver never lets go of the right button
        hand.key_down(webdriver.Keys.CONTROL).click(cells[3]).key_up(webdriver.Keys.CONTROL).perform()
    else:
        hand.context_click(cells[3]).perform()
    assert [cell.get_attribute("data-state") for cell in cells[:4]] == ["black", "black", "black", "white"]
    hand.key_down(webdriver.Keys.CONTROL).send_keys("z").key_up(webdriver.Keys.CONTROL).perform()
    hand.drag_and_drop(cells[6], cells[8]).drag_and_drop(cells[3], cells[5]).perform()
    score = WebDriverWait(driver, 20).until(lambda _: driver.find_element(By.CSS_SELECTOR, "[data-score]"))
    assert int(score.get_attribute("data-score")) > 40


def test_webkit_has_a_closed_menu_underlined_link_buttons_and_keys_after_a_click(served, webkit):
    def find(selector):
        return webkit.find_element(By.CSS_SELECTOR, selector)

    cells = opened(webkit, served, boards.roomy())
    link = find("#more a[href='/specials/']")
    for is_open in (False, True, False):
        assert link.is_displayed() == is_open
        webdriver.ActionChains(webkit, duration=0).click(find("#more summary")).perform()
    find("#more summary").send_keys(webdriver.Keys.ESCAPE)

    webkit.execute_script("document.body.insertAdjacentHTML('beforeend', '<button class=link></button>')")
    assert find("body > .link").value_of_css_property("text-decoration-line") == "underline"

    # Safari leaves the focus off a clicked button, which WebKit on Linux does not do unless made to.
    webkit.execute_script(
        """addEventListener("mousedown", event => {
            if (!event.target.closest("button")) return;
            event.preventDefault();
            document.activeElement.blur();
        })"""
    )
    cells[0].click()
    find("[data-move=undo]").click()
    webdriver.ActionChains(webkit).send_keys("t").perform()
    assert find("[data-move=keep]").is_displayed()
