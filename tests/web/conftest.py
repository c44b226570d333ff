import itertools

import pytest


@pytest.fixture
def opened(new_page, tmp_path):
    """Opens some HTML as a file. Asking for anything else fails the test."""
    numbers, fetched = itertools.count(), []

    def opened(html, address="", **options):
        (path := tmp_path / f"page{next(numbers)}.html").write_text(html, "utf-8")
        page = new_page(**{"viewport": {"width": 800, "height": 420}, **options})
        page.on("request", lambda request: request.url.startswith((path.as_uri(), "data:")) or fetched.append(request))
        page.goto(path.as_uri() + address)
        return page

    yield opened
    assert not fetched
