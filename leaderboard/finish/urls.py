from django.urls import path

from . import views

urlpatterns = [
    path("leaderboard/finish/", views.finish_panel, name="finish"),
]
