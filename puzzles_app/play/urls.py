from django.urls import path

from . import views
from .api import views as api

urlpatterns = [
    path("", views.play, name="home"),
    path("play/<level>/", views.play, name="today"),
    path("play/<level>/unsolved/", views.unsolved, name="unsolved"),
    path("play/<level>/<day>/", views.play, name="play"),
    path("api/attempts/<int:attempt_id>/", api.save, name="save"),
    path("api/attempts/<int:attempt_id>/state/", api.state, name="state"),
    path("api/attempts/", api.open_attempt, name="open"),
    # The same at other addresses, by which the server gives a room in a round threads of its own.
    path("api/rounds/attempts/<int:attempt_id>/", api.save),
    path("api/rounds/attempts/", api.open_attempt, name="open_in_round"),
    path("api/settings/", api.settings, name="settings"),
    path("api/puzzles/<level>/<day>/", api.puzzle, name="puzzle_json"),
]
