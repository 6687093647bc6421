from django.urls import path

from . import making, views

urlpatterns = [
    path("practice/", views.practice_menu, name="practice"),
    path("api/practice/", views.own_practice, name="own_practice"),
    path("api/practice/make/", making.go_on, name="make_practice"),
    path("practice/order/", views.order, name="order_practice"),
    path("practice/<level>/", views.practise, name="practise"),
    path("practice/<level>/new/", views.practise, {"skip": True}, name="practise_new"),
    path("practice/<level>/<rules>/", views.practise, name="practise"),
    path("practice/<level>/<rules>/new/", views.practise, {"skip": True}, name="practise_new"),
]
