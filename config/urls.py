"""The routes that Django serves. `config.asgi` has those that go beside it."""

from django.contrib import admin
from django.urls import include, path

from tournaments.slip_page import SlipPage

urlpatterns = [
    path("admin/", admin.site.urls),
    path("i18n/", include("django.conf.urls.i18n")),
    path("api/v1/", include("api.rest.urls")),
    path("report/", SlipPage.as_view()),
    path("", include("players.urls")),
    path("", include("web.urls")),
]

handler400 = "api.error_pages.bad_request"
handler500 = "api.error_pages.server_error"
