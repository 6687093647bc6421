from django.urls import include, path

app_name = "leaderboard"
urlpatterns = [
    path("", include("leaderboard.today.urls")),
    path("", include("leaderboard.ratings.urls")),
    path("", include("leaderboard.clubs.urls")),
    path("", include("leaderboard.challenges.urls")),
    path("", include("leaderboard.times.urls")),
    path("", include("leaderboard.profiles.urls")),
    path("", include("leaderboard.finish.urls")),
    # Last, as it takes any other word after /leaderboard/ for a month.
    path("", include("leaderboard.boards.urls")),
]
