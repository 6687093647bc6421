from django.urls import path

from . import api, draft_api, editor, embedding, likes, own_puzzles, views

urlpatterns = [
    path("import/", views.paste, name="paste"),
    path("editor/", editor.editor, name="editor"),
    path("editor/mine/", own_puzzles.own_puzzles, name="own_puzzles"),
    path("puzzles/<slug>/embed/", embedding.embed, name="embed"),
    *(path(f"api/editor/{name}/", getattr(api, name), name=f"editor_{name}") for name in editor.ROUTES),
    path("api/drafts/", draft_api.listing, name="drafts"),
    path("api/drafts/save/", draft_api.save, name="save_draft"),
    path("api/shared/<slug>/", likes.reader, name="shared_reader"),
    path("api/shared/<slug>/like/", likes.like, name="like"),
]
