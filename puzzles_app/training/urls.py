from django.urls import path

from . import api, views

urlpatterns = [
    path("training/", views.overview, name="training"),
    path("training/positions/", views.positions, {"mode": "rated"}, name="rated_positions"),
    path("training/due/", views.positions, {"mode": "due"}, name="due_positions"),
    path("training/sprint/", views.positions, {"mode": "sprint"}, name="sprint"),
    path("training/course/<slug:chapter>/", views.chapter, name="chapter"),
    path(
        "training/course/<slug:chapter>/positions/",
        views.positions,
        {"mode": "chapter"},
        name="chapter_positions",
    ),
    path("training/course/<slug:chapter>/puzzle/", views.chapter_puzzle, name="chapter_puzzle"),
    path("api/training/", api.position, name="training_position"),
    path("api/training/lessons/", api.lessons, name="training_lessons"),
    path("api/training/<int:exercise_id>/", api.answer, name="training_answer"),
    path("api/training/<int:exercise_id>/help/", api.help_with, name="training_help"),
]
