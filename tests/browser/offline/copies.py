"""What a browser's service worker has stored."""

from playwright.sync_api import expect

CACHED = """async () => {
    const found = {};
    for (const name of await caches.keys()) {
        const requests = await (await caches.open(name)).keys();
        found[name] = requests.map(request => request.url.slice(location.origin.length));
    }
    return found;
}"""
# Playwright's own wait takes a promise for true.
WATCH = """async isSo => {
    delete document.documentElement.dataset.isSo;
    while (!(await isSo())) await new Promise(resolve => setTimeout(resolve, 50));
    document.documentElement.dataset.isSo = "";
}"""


def wait_until(page, condition):
    """`condition` is JavaScript, and may await."""
    page.evaluate(f"() => {{ ({WATCH})(async () => {condition}); }}")
    expect(page.locator("html")).to_have_attribute("data-is-so", "", timeout=60_000)


def has_copy(url):
    return f"await caches.match({url!r}, {{ignoreVary: true}})"


def fetched_ahead(page):
    """Wait until the copies are complete, and all for this page's version and player. Returns them."""
    complete = """(await caches.keys()).length == 2 &&
    await caches.match("/offline/index").then(async found => {
        const [index, page] = [await found?.json(), document.documentElement.dataset];
        return index?.until && index.version == page.version && index.account == page.account;
    })"""
    wait_until(page, complete)
    return page.evaluate(CACHED)[f"pages {page.locator('html').get_attribute('data-version')}"]
