from contextlib import contextmanager

from puzzles_app.web import fair_queue
from puzzles_app.web.limits import Requester


@contextmanager
def runner_taken():
    with fair_queue.turn(Requester("elsewhere", "somebody"), "search"):
        yield
