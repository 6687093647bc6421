from django.urls import path

from . import api, views

urlpatterns = [
    path("import/", views.paste, name="paste"),
    path("editor/", views.editor, name="editor"),
    path("editor/mine/", views.own_puzzles, name="own_puzzles"),
    path("api/editor/analyse/", api.analyse, name="editor_analyse"),
    path("api/editor/grade/", api.grade, name="editor_grade"),
    path("api/editor/path/", api.path, name="editor_path"),
    path("api/editor/finish/", api.finish, name="editor_finish"),
    path("api/editor/queue/", api.queue, name="editor_queue"),
    path("api/editor/export/", api.export, name="editor_export"),
    path("api/editor/share/", api.share, name="editor_share"),
    path("api/editor/offer/", api.offer, name="editor_offer"),
]
