from django.urls import path

from .views import api, play

app_name = "puzzles"
urlpatterns = [
    path("", play.play, name="home"),
    path("api/attempts/<int:attempt_id>/", api.save, name="save"),
    path("api/attempts/<int:attempt_id>/hint/", api.hint, name="hint"),
    path("api/attempts/", api.open_attempt, name="open"),
    path("api/puzzles/<level>/<day>/", api.puzzle, name="puzzle_json"),
    path("play/<level>/", play.play, name="today"),
    path("play/<level>/unsolved/", play.unsolved, name="unsolved"),
    path("play/<level>/<day>/", play.play, name="play"),
]
