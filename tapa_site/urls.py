from django.contrib import admin
from django.urls import include, path

from . import health

urlpatterns = [
    path("", include("puzzles_app.urls")),
    path("", include("leaderboard.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
    path("healthz", health.healthz, name="healthz"),
]

handler404 = "tapa_site.errors.not_found"
