import pytest


@pytest.fixture
def outbox(settings, mailoutbox):
    settings.TAPA_HAS_MAIL = True
    return mailoutbox
