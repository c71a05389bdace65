"""A third-party app, built on Authlib with nothing but the server's metadata."""

from authlib.common.security import generate_token
from authlib.integrations.requests_client import OAuth2Session


class OAuthApp:
    def __init__(self, site, app, scope="play", redirect=None):
        self.site, self.verifier = site, generate_token(48)
        self.metadata = site.http.get("/.well-known/oauth-authorization-server").json()
        self.session = OAuth2Session(
            app["clientId"],
            app["secret"],
            scope=scope,
            redirect_uri=redirect or app["redirectUris"][0],
            code_challenge_method="S256",
        )
        self.session.trust_env = False
        site.closing.callback(self.session.close)
        self.link, self.state = self.session.create_authorization_url(
            self.metadata["authorization_endpoint"], code_verifier=self.verifier
        )

    def sign_in(self, browser):
        return self.redeem(browser.submit(self.link, allow="").headers["location"])

    def redeem(self, sent_back_to):
        self.session.fetch_token(
            self.metadata["token_endpoint"],
            authorization_response=sent_back_to,
            state=self.state,
            code_verifier=self.verifier,
        )
        return self.player

    def refresh(self, token=None):
        self.session.refresh_token(self.metadata["token_endpoint"], token)
        return self.player

    def revoke(self, kind):
        url, token = self.metadata["revocation_endpoint"], self.session.token[kind]
        assert self.session.revoke_token(url, token, kind).status_code == 200

    @property
    def player(self):
        return self.site.client(self.session.token["access_token"])
