"""The web client, the account pages, and the files that let mobile apps open their links."""

from django.urls import include, path, re_path
from django.views.generic import RedirectView
from django.views.i18n import JavaScriptCatalog

from web import app_links, installing, views

app_name = "web"

_ID = r"(?P<id>[0-9A-Za-z-]{1,64})"

urlpatterns = [
    path("", views.page, {"script": "home"}, name="home"),
    re_path(rf"^matches/{_ID}/$", views.page, {"script": "match"}, name="match"),
    re_path(rf"^matches/{_ID}/qr\.svg$", views.qr_code, {"to": "web:match"}),
    re_path(rf"^tournaments/{_ID}/$", views.page, {"script": "tournament"}, name="tournament"),
    re_path(rf"^tournaments/{_ID}/qr\.svg$", views.qr_code, {"to": "web:tournament"}),
    path("inbox/", views.page, {"script": "inbox"}, name="inbox"),
    path("friends/", views.page, {"script": "friends"}, name="friends"),
    re_path(rf"^players/{_ID}/$", views.page, {"script": "profile"}, name="profile"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker),
    path("offline/", installing.offline_page),
    path(".well-known/apple-app-site-association", app_links.apple_app_site_association),
    path(".well-known/assetlinks.json", app_links.asset_links),
    path("accounts/", include("web.account.urls")),
    path("translations.js", JavaScriptCatalog.as_view(packages=["web"]), name="translations"),
    path("favicon.ico", RedirectView.as_view(url="/static/web/icon.svg")),
]
