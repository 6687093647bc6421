import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from argon2 import low_level
from django.db import connection

from puzzles_app.web import heavy_work
from tests.tapa_site.accounts.member import Member


def test_a_long_wait_is_refused_but_another_queue_is_free(monkeypatch):
    monkeypatch.setattr(heavy_work, "WAIT_SECONDS", 0.01)
    with heavy_work.turn(), ThreadPoolExecutor(1) as other:
        with pytest.raises(heavy_work.Busy) as refusal:
            other.submit(heavy_work.run, abs, -1).result()
        assert (refusal.value.status, refusal.value.retry_after) == (503, 5)
        assert other.submit(heavy_work.turn("passwords")(lambda: "free")).result() == "free"


def test_a_server_computes_in_a_process_of_low_priority_and_replaces_one_that_dies(settings):
    settings.TAPA_IS_WORKER = True
    try:
        with pytest.raises(heavy_work.Busy):
            heavy_work.run(os._exit, 1)
        assert heavy_work.run(os.getpid) != os.getpid()
        assert heavy_work.run(os.nice, 0) == min(19, os.nice(0) + heavy_work.NICENESS)
    finally:
        heavy_work._processes().shutdown()
        heavy_work._processes.cache_clear()


def test_a_new_password_is_hashed_outside_the_transaction(transactional_db, settings, monkeypatch):
    settings.PASSWORD_HASHERS = ["tapa_site.accounts.hashers.Argon2"]
    within, usual = [], low_level.hash_secret

    def watched(*args, **options):
        within.append(connection.in_atomic_block)
        return usual(*args, **options)

    monkeypatch.setattr(low_level, "hash_secret", watched)
    assert Member().sign_up("ann").status_code == 302
    assert within == [False]
