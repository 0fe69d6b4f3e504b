import pytest
from support import serving


@pytest.fixture(scope="session")
def site():
    with serving() as address:
        yield address
