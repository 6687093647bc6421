from django.urls import path

from . import views

urlpatterns = [
    path("leaderboard/finish/", views.finish_panel, name="finish"),
    path("leaderboard/friends/", views.friends_panel, name="friends"),
]
