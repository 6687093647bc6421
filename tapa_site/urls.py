from django.contrib import admin
from django.urls import include, path

from . import sponsors
from .languages import views as languages
from .pages import today
from .pages import views as pages
from .serving import health

urlpatterns = [
    path("", include("puzzles_app.urls")),
    path("", include("leaderboard.urls")),
    path("", include("tapa_site.offline.urls")),
    path("today/", today.today, name="today"),
    path("api/today/", today.own_day, name="own_day"),
    path("accounts/", include("tapa_site.accounts.urls")),
    path("admin/", admin.site.urls),
    path("healthz", health.healthz, name="healthz"),
    path("language/", languages.choose, name="language"),
    path("language/<slug:language>.js", languages.catalogue, name="catalogue"),
    path("privacy/", pages.privacy, name="privacy"),
    path("robots.txt", pages.robots),
    path("sitemap.xml", pages.sitemap, name="sitemap"),
    path("sponsor/<slug:digest>/", sponsors.image, name="sponsor_image"),
]

handler400 = "tapa_site.serving.errors.bad_request"
handler403 = "tapa_site.serving.errors.forbidden"
handler404 = "tapa_site.serving.errors.not_found"
handler500 = "tapa_site.serving.errors.server_error"
