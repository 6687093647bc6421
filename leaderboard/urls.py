from django.urls import include, path

from .boards import views as boards
from .challenges import views as challenges
from .clubs import settings_views as club_settings
from .clubs import views as clubs
from .finish import views as finish
from .profiles import views as profiles
from .ratings import views as ratings
from .setters import views as setters
from .times import views as times
from .today import views as today

app_name = "leaderboard"
urlpatterns = [
    path("leaderboard/", boards.board, name="this_month"),
    path("leaderboard/all-time/", boards.board, {"period": "all-time"}, name="all_time"),
    path("leaderboard/today/", today.day_table, name="today"),
    path("leaderboard/days/<day>/", today.day_table, name="day"),
    path("leaderboard/ratings/", ratings.ratings, name="ratings"),
    path("leaderboard/finish/", finish.finish_panel, name="finish"),
    # After those, as it takes any other word for a month.
    path("leaderboard/<period>/", boards.board, name="board"),
    path("times/<level>/<day>/", times.table_of_times, name="times"),
    path("replays/<int:attempt_id>/", times.replay, name="replay"),
    path("profile/", profiles.profile, name="own_profile"),
    # Without the @, a browser would take the names "." and ".." for folders.
    path("profile/@<name>/", profiles.profile, name="profile"),
    path("setters/@<name>/", setters.setter, name="setter"),
    path("editor/mine/<slug:slug>/", setters.how_it_went, name="feedback"),
    path("challenges/", challenges.create, name="new_challenge"),
    path("challenges/<slug:token>/", challenges.challenge, name="challenge"),
    path("challenges/<slug:token>/play/", challenges.play, name="play_challenge"),
    path("", include("leaderboard.rounds.urls")),
    path("clubs/", clubs.clubs, name="clubs"),
    path("clubs/join/<slug:token>/", clubs.invitation, name="invitation"),
    path("clubs/<int:club_id>/", clubs.club, name="club"),
    path("clubs/<int:club_id>/days/<day>/", clubs.club, name="club_day"),
    path("clubs/<int:club_id>/months/<month>/", clubs.month, name="club_month"),
    path("clubs/<int:club_id>/members/", club_settings.member_list, name="club_members"),
    path("clubs/<int:club_id>/rename/", club_settings.rename, name="rename_club"),
    path("clubs/<int:club_id>/renew-link/", club_settings.renew_link, name="renew_club_link"),
    path("clubs/<int:club_id>/remove/", club_settings.remove, name="remove_member"),
    path("clubs/<int:club_id>/hand-over/", club_settings.hand_over, name="hand_over_club"),
    path("clubs/<int:club_id>/leave/", club_settings.leave, name="leave_club"),
    path(
        "clubs/<int:club_id>/members/remove/",
        club_settings.ask_first,
        {"template": "clubs/remove.html"},
        "ask_to_remove",
    ),
    path(
        "clubs/<int:club_id>/members/hand-over/",
        club_settings.ask_first,
        {"template": "clubs/hand_over.html"},
        "ask_to_hand_over",
    ),
]
