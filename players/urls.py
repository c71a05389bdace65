"""The pages for signing in and for authorising apps."""

from django.contrib.auth.views import LogoutView
from django.urls import include, path
from oauth2_provider.views import OAuthServerMetadataView

from players.oauth import endpoints
from players.oauth.consent import ConsentPage
from players.pages import sign_in, views

_accounts = [
    path("login/", views.LogInPage.as_view(), name="log-in"),
    path("logout/", LogoutView.as_view(next_page="/"), name="log-out"),
    path("logout/guest/", views.LeaveGuest.as_view(), name="leave-guest"),
    path("signup/", views.SignUpPage.as_view(), name="sign-up"),
    path("forgot/", views.ForgotPage.as_view(), name="forgot"),
    path("forgot/sent/", views.LinkSentPage.as_view(), name="link-sent"),
    path("password-changed/", views.PasswordChangedPage.as_view(), name="password-changed"),
    path("browser/", sign_in.SignInView.as_view()),
    path("browser/sign-out/", sign_in.SignOutView.as_view()),
    # The log leaves out what follows /reset/.
    path("reset/<str:code>/", views.ResetPage.as_view(), name="reset"),
]

# The library finds these by their names.
_oauth = [
    path("oauth/authorize/", ConsentPage.as_view(), name="authorize"),
    path("oauth/token/", endpoints.TokenView.as_view(), name="token"),
    path("oauth/revoke_token/", endpoints.RevokeTokenView.as_view(), name="revoke-token"),
    path(
        ".well-known/oauth-authorization-server",
        OAuthServerMetadataView.as_view(),
        name="oauth-server-metadata",
    ),
]

urlpatterns = [
    path("accounts/", include((_accounts, "players"))),
    path("", include((_oauth, "oauth2_provider"))),
]
