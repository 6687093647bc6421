from django.urls import path

from . import host_views, views

urlpatterns = [
    path("join/", views.join, name="join"),
    path("rounds/", views.rounds, name="rounds"),
    path("rounds/<slug:token>/", views.round_page, name="round"),
    path("rounds/<slug:token>/enter/", views.enter, name="enter_round"),
    path("rounds/<slug:token>/pass-on/", views.pass_on, name="pass_on_round"),
    path("rounds/<slug:token>/replays/<int:attempt_id>/", views.replay, name="round_replay"),
    path("api/rounds/<slug:token>/state/", views.state, name="round_state"),
    path("sets/<slug:token>/round/", host_views.new_round, name="new_round"),
    path("rounds/<slug:token>/control/", host_views.control, name="control_round"),
    path("rounds/<slug:token>/projector/", host_views.projector, name="projector"),
    path("rounds/<slug:token>/players/<int:entrant_id>/", host_views.player_page, name="round_player"),
    path("rounds/<slug:token>/results.csv", host_views.results, name="round_results"),
    path("rounds/<slug:token>/stalls/<int:number>/", host_views.where_they_stalled, name="round_stalls"),
]
