from django.urls import path

from . import views

urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    # At the top, since a worker serves only the addresses below its own.
    path("service-worker.js", views.worker, name="service_worker"),
    path("offline/", views.fallback, name="offline"),
    path("offline/practice/", views.no_practice, name="offline_practice"),
    path("offline/list/", views.to_fetch_ahead, name="offline_list"),
]
