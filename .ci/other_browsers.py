"""One roll and one turn in each engine but Chromium's. Screenshots go to the folder given."""

import shutil
import subprocess
import sys
import time
from typing import Any

from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support import expected_conditions as expected
from selenium.webdriver.support.wait import WebDriverWait

# A new card fades in.
SETTLE_SECONDS = 1


def firefox() -> Any:
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit() -> Any:
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def play(browser: Any, link: str) -> None:
    wait = WebDriverWait(browser, 30, ignored_exceptions=[StaleElementReferenceException])

    def find(selector: str) -> Any:
        return wait.until(expected.presence_of_element_located((By.CSS_SELECTOR, selector)))

    def click(selector: str) -> None:
        wait.until(expected.element_to_be_clickable((By.CSS_SELECTOR, selector))).click()

    def cards() -> int:
        return len(browser.find_elements(By.CSS_SELECTOR, "[role=log] .check"))

    browser.set_window_size(1440, 900)
    browser.get(link)
    click("main button.primary")
    find("#stream[data-state=live]")
    before = cards()
    click("#party [data-match]")
    click("#stage .skill")
    click("#dialog button.primary")
    wait.until(lambda _: cards() > before)

    click("#to-fight")
    click("#fight button.primary")
    first = find("#queue > .active strong").text
    click("#next-turn")
    wait.until(lambda _: find("#queue > .active strong").text != first)


def main() -> None:
    command = [sys.executable, "-m", "dedrel_site", "--demo", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            links = (line.split()[-1] for line in server.stdout if " GM: " in line)
            # Each gets a demo whose encounter has not begun.
            for engine in (firefox, webkit):
                with engine() as browser:
                    try:
                        play(browser, next(links))
                    finally:
                        for folder in sys.argv[1:]:
                            time.sleep(SETTLE_SECONDS)
                            browser.save_screenshot(f"{folder}/{engine.__name__}.png")
                    print(
                        f"It plays in {engine.__name__} {browser.capabilities['browserVersion']}."
                    )
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
