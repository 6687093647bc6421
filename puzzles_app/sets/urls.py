from django.urls import path

from . import add_views, booklet, edit_views, keys, views

urlpatterns = [
    path("sets/", edit_views.own_sets, name="sets"),
    path("sets/<slug:token>/", views.pack, name="pack"),
    path("sets/<slug:token>/edit/", edit_views.edit, name="edit_set"),
    path("sets/<slug:token>/add/", add_views.to_order, name="order_for_set"),
    path("sets/<slug:token>/add/own/", add_views.from_own, name="choose_for_set"),
    path("sets/<slug:token>/add/pasted/", add_views.pasted, name="paste_for_set"),
    path("sets/<slug:token>/booklet/", booklet.booklet, name="booklet"),
    path("api/sets/<slug:token>/make/", edit_views.make, name="make_for_set"),
    path("puzzles/<slug>/key/", keys.answer_key, name="set_key"),
]
