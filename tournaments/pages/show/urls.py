from django.urls import path, re_path

from tournaments.pages.show import views

urlpatterns = [
    path("", views.screen, name="show"),
    re_path(r"^(?P<number>[0-9]{1,4})/$", views.chapter, name="show-chapter"),
    path("release/", views.release, name="show-release"),
]
