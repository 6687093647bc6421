from django.urls import path

from .views import api, archive, paper, play, tutorial, unscored

app_name = "puzzles"
urlpatterns = [
    path("", play.play, name="home"),
    path("api/attempts/<int:attempt_id>/", api.save, name="save"),
    path("api/attempts/<int:attempt_id>/hint/", api.hint, name="hint"),
    path("api/attempts/", api.open_attempt, name="open"),
    path("api/puzzles/<level>/<day>/", api.puzzle, name="puzzle_json"),
    path("archive/", archive.archive, name="archive"),
    path("archive/<month>/", archive.archive, name="archive_month"),
    path("how-to-play/", tutorial.how_to_play, name="how_to_play"),
    path("play/<level>/", play.play, name="today"),
    path("play/<level>/unsolved/", play.unsolved, name="unsolved"),
    path("play/<level>/<day>/", play.play, name="play"),
    path("print/<day>/", paper.print_day, name="print_day"),
    path("print/<level>/<day>/", paper.print_daily, name="print"),
    path("key/<level>/<day>/", paper.answer_key, name="key"),
    path("practice/", unscored.practice_menu, name="practice"),
    path("practice/<level>/", unscored.practise, name="practise"),
    path("practice/<level>/new/", unscored.practise, {"skip": True}, name="practise_new"),
    path("import/", unscored.paste, name="paste"),
    path("puzzles/<slug>/", unscored.play, name="unscored"),
    path("puzzles/<slug>/print/", paper.print_unscored, name="print_unscored"),
]
