"""What a player does, through the page's real saver."""

import pytest

from puzzles_app.models import Attempt, Player, Stroke
from tests import cast


@pytest.fixture
def puzzle(world):
    return cast.ring()


@pytest.fixture
def phone(world):
    return world.device("ann")


@pytest.fixture
def laptop(world):
    return world.device("ann")


def finished():
    """The time, and whether it is marked as paused and as offline."""
    attempt = Attempt.objects.filter(status="finished").latest("pk")
    assert attempt.time_known
    return attempt.seconds, attempt.was_paused, attempt.was_offline


def test_a_plain_solve_is_not_marked(world, phone, puzzle):
    tab = phone.open(puzzle)
    for cell in range(3):
        world.wait(25)
        tab.mark([cell])
    tab.solve()
    assert finished() == (75, False, False)
    assert not [key for key in phone.storage if ":unsent:" in key]


@pytest.mark.parametrize("absence", [15, 240])
def test_a_page_closed_offline_is_charged_only_for_showing(world, phone, puzzle, absence):
    tab = phone.open(puzzle)
    phone.connect("down")
    world.wait(8)
    tab.mark([0])
    tab.close()
    world.wait(absence)
    phone.connect()
    tab = phone.open(puzzle)
    assert (tab.seconds, tab["black"]) == (8, [0])
    world.wait(2)
    tab.solve()
    assert finished() == (10, True, True)


@pytest.mark.parametrize("is_pause_heard", [False, True])
def test_a_pause_is_free_whenever_the_network_is_lost(world, phone, puzzle, is_pause_heard):
    tab = phone.open(puzzle)
    world.wait(5)
    phone.connect("up" if is_pause_heard else "down")
    tab.call("pause", True)
    phone.connect("down")
    world.wait(120)
    tab.call("pause", False)
    world.wait(3)
    tab.mark([0])
    phone.connect()
    assert (tab.seconds, tab["isPaused"]) == (8, False)
    tab.solve()
    assert finished()[:2] == (8, True)


@pytest.mark.parametrize("wait", [20, 90])
def test_a_solve_offline_stops_the_clock(world, phone, puzzle, wait):
    tab = phone.open(puzzle)
    phone.connect("down")
    world.wait(14)
    tab.solve()
    world.wait(wait)
    assert (tab["isSolved"], tab.seconds) == (True, 14)
    phone.connect()
    assert finished() == (14, False, True)


@pytest.mark.parametrize(("outage", "is_marked"), [(3, False), (30, True)])
def test_only_a_longer_outage_is_marked(world, phone, puzzle, outage, is_marked):
    tab = phone.open(puzzle)
    world.wait(8)
    phone.connect("down")
    tab.mark([0])
    world.wait(outage)
    phone.connect()
    tab.solve()
    assert finished() == (8 + outage, False, is_marked)


def test_a_cached_page_is_solved_over_two_visits_and_sent_from_another_page(world, puzzle):
    guest = world.device()
    guest.connect("down")
    tab = guest.open(puzzle)
    world.wait(30)
    tab.mark([0])
    tab.close()
    world.wait(100)
    tab = guest.open(puzzle)
    assert (tab.seconds, tab["black"]) == (30, [0])
    world.wait(12)
    tab.solve()
    tab.close()
    world.wait(50)
    guest.connect()
    guest.send_waiting()
    assert finished() == (42, True, True)


def test_offline_a_puzzle_opens_as_it_was_left(world, phone, puzzle):
    tab = phone.open(puzzle)
    world.wait(7)
    tab.mark([0])
    tab.call("pause", True)
    tab.close()
    phone.connect("down")
    tab = phone.open(puzzle)
    world.wait(5)
    assert (tab.seconds, tab["black"], tab["isPaused"]) == (7, [0], True)


def test_sending_from_another_page_starts_no_clock(world, phone, laptop, puzzle):
    tab = phone.open(puzzle)
    world.wait(4)
    tab.close()
    world.wait(5)
    phone.send_waiting()
    world.wait(5)
    laptop.open(puzzle).solve()
    assert finished() == (4, False, False)


def test_a_glance_on_the_way_to_another_level_is_no_pause(world, phone, puzzle):
    tab = phone.open(puzzle)
    world.wait(6)
    tab.close()
    world.wait(200)
    tab = phone.open(puzzle)
    world.wait(30)
    tab.solve()
    assert finished() == (36, False, False)


def test_the_clock_runs_while_either_window_shows_and_counts_a_moment_once(world, phone, laptop, puzzle):
    one = laptop.open(puzzle)
    one.mark([0])
    world.wait(5)
    two = phone.open(puzzle)
    world.wait(10)
    two.show(False)
    world.wait(7)
    two.show(True)
    world.wait(1)
    two.solve()
    assert finished() == (23, False, False)


def test_a_window_that_closed_offline_is_not_taken_to_be_still_showing(world, phone, puzzle):
    tab = phone.open(puzzle)
    phone.connect("down")
    world.wait(1)
    tab.close()
    world.wait(7)
    phone.connect()
    tab = phone.open(puzzle)
    world.wait(2)
    tab.solve()
    assert finished()[0] == 3


def test_pause_holds_in_both_windows_and_no_timer_goes_back(world, phone, laptop, puzzle):
    tabs = laptop.open(puzzle), phone.open(puzzle)
    world.wait(2)
    tabs[1].call("pause", True)
    seen = []
    for second in range(60):
        world.wait(1)
        seen.append(tabs[0].seconds)
        if second == 30:
            assert [tab["isPaused"] for tab in tabs] == [True, True]
            tabs[0].call("pause", False)
    assert seen == sorted(seen)
    assert [(tab["isPaused"], tab.seconds) for tab in tabs] == [(False, 31)] * 2
    tabs[1].solve()
    assert finished()[:2] == (31, True)


def test_a_pause_that_arrives_late_does_not_stop_a_later_game(world, phone, laptop, puzzle):
    old = phone.open(puzzle)
    phone.connect("down")
    old.call("pause", True)
    old.close()
    tab = laptop.open(puzzle)
    world.wait(30)
    phone.connect()
    phone.send_waiting()
    world.wait(15)
    assert (tab["isPaused"], tab.seconds) == (False, 45)


@pytest.mark.parametrize("ticks", [False, True])
def test_a_night_asleep_is_no_time_even_if_marks_come_before_the_network(world, phone, puzzle, ticks):
    tab = phone.open(puzzle)
    tab.mark([0])
    world.wait(6)
    phone.connect("down")
    phone.sleep(8 * 3600, ticks)
    world.wait(5)
    tab.solve()
    phone.connect()
    assert finished()[:2] == (11, True)


@pytest.mark.parametrize("years", [-10, 10])
def test_setting_the_devices_date_between_offline_visits_changes_nothing(world, phone, puzzle, years):
    phone.connect("down")
    tab = phone.open(puzzle)
    world.wait(9)
    tab.mark([0])
    tab.close()
    world.wait(20)
    phone.order("setDate", by=years * 365 * 86_400_000)
    phone.connect()
    tab = phone.open(puzzle)
    world.wait(3)
    tab.solve()
    assert finished()[0] == 12


@pytest.mark.parametrize("step", [3600, -3600, 30, -30])
def test_a_step_of_the_servers_clock_changes_nothing(world, phone, puzzle, step):
    tab = phone.open(puzzle)
    world.wait(9)
    tab.mark([0])
    world.clock.shift(step)
    world.wait(12)
    assert tab.seconds == 21
    tab.solve()
    assert finished()[0] == 21


def test_marks_from_elsewhere_do_not_undo_a_solve_that_is_waiting(world, phone, laptop, puzzle):
    tab = phone.open(puzzle)
    phone.connect("down")
    tab.solve()
    laptop.open(puzzle).mark(white=[0])
    phone.connect()
    assert tab["state"]["result"]


@pytest.mark.parametrize("network_at_opening", ["up", "down"])
def test_two_tabs_keep_each_others_unsent_strokes(phone, puzzle, network_at_opening):
    phone.connect(network_at_opening)
    tabs = phone.open(puzzle), phone.open(puzzle)
    phone.connect("down")
    for cell, tab in enumerate(tabs):
        tab.mark([cell])
    for tab in tabs:
        tab.close()
    phone.connect()
    phone.open(puzzle)
    assert Attempt.objects.get().marks == "##......."


def test_strokes_that_a_restored_backup_lacks_are_sent_again(phone, puzzle):
    tab = phone.open(puzzle)
    for cell in (0, 1):
        tab.mark([cell])
    Stroke.objects.filter(number=1).delete()
    Attempt.objects.update(stroke_count=1, marks="#........")
    tab.mark([2])
    assert Attempt.objects.get().marks == "###......"


def test_play_again_offline_keeps_its_marks_and_begins_one_attempt(world, phone, puzzle):
    tab = phone.open(puzzle)
    tab.solve()
    phone.connect("down")
    tab.call("playAgain")
    tab.mark([0])
    tab.close()
    tab = phone.open(puzzle)
    assert (tab["black"], tab["isSolved"], tab["earlier"]["result"]["score"]) == ([0], False, 60)
    tab.solve()
    phone.connect("deaf")
    world.wait(12)
    phone.connect()
    assert tab["state"]["result"]["first"] is False
    assert list(Attempt.objects.values_list("status", flat=True)) == ["finished"] * 2


@pytest.mark.parametrize("network", ["up", "down"])
def test_play_again_without_a_mark_is_forgotten(world, phone, puzzle, network):
    tab = phone.open(puzzle)
    tab.solve()
    phone.connect(network)
    tab.call("playAgain")
    world.wait(3)
    tab.close()
    tab = phone.open(puzzle)
    phone.connect()
    assert tab["state"]["result"]["score"] == 60


def test_a_lost_session_makes_no_guest_and_keeps_the_marks(world, phone, puzzle):
    tab = phone.open(puzzle)
    phone.visitor = cast.Visitor()
    tab.mark([0])
    assert (tab["trouble"], tab["black"], Player.objects.count()) == ("signed_out", [0], 1)
    tab.close()
    phone.account = ""
    assert phone.load()
    phone.sign_in("ann")
    assert not phone.load()
    assert phone.open(puzzle)["black"] == [0]


def test_a_guests_page_that_was_signed_in_from_another_tab_keeps_its_marks_as_the_accounts(world, puzzle):
    device = world.device()
    tab = device.open(puzzle)
    tab.mark([0])
    device.sign_in("ann")
    tab.mark([1])
    device.visitor = cast.Visitor()
    tab.mark([2])
    assert tab["trouble"] == "signed_out"
    assert not [key for key in device.storage if key.startswith("tapa:guest:")]
    tab.close()
    device.sign_in("ann")
    assert device.open(puzzle)["black"] == [0, 1, 2]


def test_an_answered_offer_does_not_answer_the_next(world, laptop, puzzle):
    laptop.open(puzzle).mark([0, 1, 2])
    (tab,) = laptop.tabs
    for cell in (7, 8):
        guest = cast.Visitor()
        guest.open(puzzle)
        guest.mark(black=[cell])
        guest.sign_in("ann")
        world.wait(25)
        assert tab["state"]["offer"] == {"black": [cell], "white": []}
        tab.call("dismissOtherGrid")


def test_signing_out_sends_a_waiting_solve_and_leaves_nothing(world, phone, puzzle):
    tab = phone.open(puzzle)
    phone.connect("down")
    tab.solve()
    tab.close()
    phone.connect()
    phone.sign_out()
    assert (Attempt.objects.get().score, phone.storage, phone.load()) == (60, {}, False)


@pytest.mark.parametrize("is_sent_by", ["its own page", "another page"])
def test_strokes_that_version_1_0_left_unsent_are_saved_with_their_time(world, phone, puzzle, is_sent_by):
    attempt = phone.visitor.open(puzzle)["attempt"]
    world.clock.shift(5)
    phone.visitor.mark(black=[0], at=5000)
    world.clock.shift(3600)
    for page, cells, at in (("abc", [1], 9000), ("def", sorted(puzzle.wall)[2:], 14_000)):
        strokes = [cast.stroke(black=cells, at=at, spell=0)]
        left = {"version": 1, "player": phone.account, "attempt": attempt, "base": 1, "strokes": strokes}
        phone.order("store", key=f"tapa:account:{phone.account}:unsent:{puzzle.slug}:{page}", value=left)
    phone.open(puzzle) if is_sent_by == "its own page" else phone.send_waiting()
    assert finished()[0] == 14


@pytest.mark.parametrize("network_goes", ["before the first page", "after it", "after the second"])
def test_back_to_an_older_page_offline_shows_the_solve_and_adds_no_time(world, phone, puzzle, network_goes):
    phone.connect("down" if network_goes == "before the first page" else "up")
    older = phone.open(puzzle)
    world.wait(3)
    older.mark([0])
    older.show(False)
    phone.network = "up" if network_goes == "after the second" else "down"
    later = phone.open(puzzle)
    world.wait(4)
    later.solve()
    later.close()
    phone.network = "down"
    older.show(True)
    assert older["isSolved"] and set(older["black"]) == puzzle.wall
    world.wait(15)
    phone.connect()
    assert finished()[0] == 7


def test_two_windows_offline_share_marks_a_pause_and_the_finish(world, phone, puzzle):
    one, other = phone.open(puzzle), phone.open(puzzle)
    phone.connect("down")
    world.wait(6)
    one.mark([0])
    for is_paused in (True, False):
        one.call("pause", is_paused)
        other.call("followOtherWindows")
        assert (other["isPaused"], other["black"]) == (is_paused, [0])
        world.wait(10)
    one.solve()
    other.call("followOtherWindows")
    world.wait(20)
    phone.connect()
    assert finished()[0] == 16


def test_a_window_that_is_late_to_follow_does_not_undo_a_pause(world, phone, puzzle):
    one, other = phone.open(puzzle), phone.open(puzzle)
    phone.connect("down")
    for is_paused in (True, False):
        one.call("pause", is_paused)
        other.call("followOtherWindows")
    one.call("pause", True)
    world.wait(1)
    for tab in (one, other):
        tab.call("followOtherWindows")
    assert one["isPaused"] and other["isPaused"]


@pytest.mark.parametrize("ends_paused", [False, True])
def test_back_does_not_repeat_a_press_that_a_later_page_has_reversed(world, phone, puzzle, ends_paused):
    older = phone.open(puzzle)
    phone.connect("down")
    world.wait(3)
    for is_paused in (True, False) if ends_paused else (True,):
        older.call("pause", is_paused)
    older.show(False)
    later = phone.open(puzzle)
    phone.network = "up"
    later.call("pause", ends_paused)
    world.wait(2)
    later.close()
    older.show(True)
    assert older["isPaused"] == ends_paused


def test_play_again_in_a_tab_with_an_older_result_keeps_its_marks(world, phone, puzzle):
    one, stale = phone.open(puzzle), phone.open(puzzle)
    one.solve()
    stale.call("sync")
    one.call("playAgain")
    one.solve()
    phone.connect("down")
    stale.call("playAgain")
    stale.mark([0, 1])
    for is_visible in (False, True):
        stale.show(is_visible)
    phone.connect()
    assert Attempt.objects.get(status="open").cells("#") == {0, 1} == set(stale["black"])
