from django.urls import path

from . import views

app_name = "leaderboard"
urlpatterns = [
    path("leaderboard/", views.board, name="this_month"),
    path("leaderboard/finish/", views.finish_panel, name="finish"),
    path("leaderboard/top-ten/", views.top_ten, name="top_ten"),
    path("leaderboard/<period>/", views.board, name="board"),
    path("times/<level>/<day>/", views.table_of_times, name="times"),
    path("replays/<int:attempt_id>/", views.replay, name="replay"),
    path("profile/", views.profile, name="own_profile"),
    # Without the @, a browser would take the names "." and ".." for folders.
    path("profile/@<name>/", views.profile, name="profile"),
]
