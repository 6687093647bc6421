from django.urls import path

from . import archive
from .specials import views as specials

urlpatterns = [
    path("archive/", archive.archive, name="archive"),
    path("archive/<month>/", archive.archive, name="archive_month"),
    path("specials/", specials.specials, name="specials"),
    path("specials/<kind>/<day>/", specials.special, name="special"),
    path("api/specials/", specials.own_specials, name="own_specials"),
]
