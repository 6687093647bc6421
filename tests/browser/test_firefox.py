import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests import cast

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
DRIVER = shutil.which("geckodriver")


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(DRIVER)) as driver:
        yield driver


@pytest.mark.skipif(not (FIREFOX and DRIVER), reason="needs Firefox and geckodriver on the PATH")
def test_firefox_drags_undoes_and_solves(live_server, transactional_db, firefox):
    firefox.get(live_server.url + cast.ring().get_absolute_url())
    cells = firefox.find_elements(By.CSS_SELECTOR, "[role=gridcell]")
    assert cells[0].size == {"width": 80, "height": 80}

    hand = webdriver.ActionChains(firefox, duration=0)
    hand.drag_and_drop(cells[0], cells[2]).context_click(cells[3]).perform()
    assert [cell.get_attribute("data-state") for cell in cells[:4]] == ["black", "black", "black", "white"]
    hand.key_down(webdriver.Keys.CONTROL).send_keys("z").key_up(webdriver.Keys.CONTROL).perform()
    hand.drag_and_drop(cells[6], cells[8]).drag_and_drop(cells[3], cells[5]).perform()
    score = WebDriverWait(firefox, 20).until(lambda _: firefox.find_element(By.CSS_SELECTOR, "[data-score]"))
    assert int(score.get_attribute("data-score")) > 40
