from django.urls import path

from . import views

urlpatterns = [
    path("leaderboard/", views.board, name="this_month"),
    path("leaderboard/all-time/", views.board, {"period": "all-time"}, name="all_time"),
    path("leaderboard/<period>/", views.board, name="board"),
]
