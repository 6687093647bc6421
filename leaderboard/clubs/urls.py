from django.urls import path

from . import settings_views, views

urlpatterns = [
    path("clubs/", views.clubs, name="clubs"),
    path("clubs/join/<slug:token>/", views.invitation, name="invitation"),
    path("clubs/<int:club_id>/", views.club, name="club"),
    path("clubs/<int:club_id>/days/<day>/", views.club, name="club_day"),
    path("clubs/<int:club_id>/months/<month>/", views.month, name="club_month"),
    path("clubs/<int:club_id>/members/", settings_views.member_list, name="club_members"),
    path("clubs/<int:club_id>/rename/", settings_views.rename, name="rename_club"),
    path("clubs/<int:club_id>/renew-link/", settings_views.renew_link, name="renew_club_link"),
    path("clubs/<int:club_id>/remove/", settings_views.remove, name="remove_member"),
    path("clubs/<int:club_id>/hand-over/", settings_views.hand_over, name="hand_over_club"),
    path(
        "clubs/<int:club_id>/members/remove/",
        settings_views.ask_first,
        {"template": "clubs/remove.html"},
        "ask_to_remove",
    ),
    path(
        "clubs/<int:club_id>/members/hand-over/",
        settings_views.ask_first,
        {"template": "clubs/hand_over.html"},
        "ask_to_hand_over",
    ),
    path("clubs/<int:club_id>/leave/", settings_views.leave, name="leave_club"),
]
