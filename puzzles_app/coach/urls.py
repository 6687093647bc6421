from django.urls import path

from . import patterns, views
from .lessons import views as lessons
from .reviews import views as reviews
from .walkthroughs import views as walkthroughs

urlpatterns = [
    path("api/attempts/<int:attempt_id>/hint/", views.hint, name="hint"),
    path("api/rounds/attempts/<int:attempt_id>/hint/", views.hint),
    path("how-to-play/", lessons.how_to_play, name="how_to_play"),
    path("patterns/", patterns.book, name="patterns"),
    path("patterns/<slug:code>/", patterns.pattern, name="pattern"),
    path("reviews/<int:attempt_id>/", reviews.review, name="review"),
    path("walkthroughs/<int:attempt_id>/", walkthroughs.walkthrough, name="walkthrough"),
]
