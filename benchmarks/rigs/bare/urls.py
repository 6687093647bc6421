from django.http import HttpResponse
from django.urls import path

from tapa_site import urls
from tapa_site.urls import handler400, handler403, handler404, handler500  # noqa: F401

urlpatterns = [path("bare/", lambda request: HttpResponse("ok")), *urls.urlpatterns]
