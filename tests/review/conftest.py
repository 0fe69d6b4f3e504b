import pytest


@pytest.fixture
def page(browser, run):
    """A tab on which a script's error fails the test."""
    context, errors = browser.new_context(), []
    page = context.new_page()
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    context.close()
    assert not errors
