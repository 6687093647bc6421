import os

import pytest
from argon2 import low_level
from django.db import connection

from puzzles_app.web import fair_queue, heavy_work, processes
from puzzles_app.web.refusals import Busy
from tests.tapa_site.accounts.member import Member


def test_a_server_computes_in_a_process_of_low_priority_and_replaces_one_that_dies(settings):
    settings.TAPA_IS_WORKER = True
    try:
        with pytest.raises(Busy):
            heavy_work.run(os._exit, 1)
        assert heavy_work.run(os.getpid) != os.getpid()
        assert heavy_work.run(os.nice, 0) == min(19, os.nice(0) + processes.NICENESS)
    finally:
        processes.pool(fair_queue.RUNNERS).shutdown()
        processes.pool.cache_clear()


def test_a_new_password_is_hashed_outside_the_transaction(transactional_db, settings, monkeypatch):
    settings.PASSWORD_HASHERS = ["tapa_site.accounts.hashers.Argon2"]
    within, usual = [], low_level.hash_secret

    def watched(*args, **options):
        within.append(connection.in_atomic_block)
        return usual(*args, **options)

    monkeypatch.setattr(low_level, "hash_secret", watched)
    assert Member().sign_up("ann").status_code == 302
    assert within == [False]
