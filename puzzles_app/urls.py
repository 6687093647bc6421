from django.urls import include, path

from . import views

app_name = "puzzles"
urlpatterns = [
    path("", include("puzzles_app.play.urls")),
    path("", include("puzzles_app.daily.urls")),
    path("", include("puzzles_app.coach.urls")),
    path("", include("puzzles_app.practice.urls")),
    path("", include("puzzles_app.training.urls")),
    path("", include("puzzles_app.paper.urls")),
    path("", include("puzzles_app.studio.urls")),
    path("", include("puzzles_app.sets.urls")),
    path("puzzles/<slug>/", views.unscored, name="unscored"),
]
