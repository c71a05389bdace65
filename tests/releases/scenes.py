"""Makes one of everything that a release can store, and notes how each reads.

A reading is a token, a query and its answer. It selects only what is stored, and no words that a
later release may improve.
"""

from tests.api.rest.calls import get, patch, post, put
from tests.games.friends.calls import befriend, change
from tests.support.apps import App
from tests.support.push import Firebase, WebPushService

PLAYER = """{
    me { id name statistics { game rating played won } ratingHistory(game: KOD) { rating change } }
    myAccount { hasPassword suspension { until reason isByStaff } }
    myIdentities { kind clientId subject }
    myBlockedPlayers { nodes { id } }
    myFriends { nodes { since player { id headToHead { wins draws losses } } } }
    myFriendRequests { nodes { status since player { id } } }
    myNotifications { nodes { id kind topic isRead createdAt matchId player { id } } }
    myNotificationSettings { kind inbox push }
    myPresenceSettings { hidesOnline mutesEmotes mutedMatchIds }
    myPushDevices { id service clientId language }
    myMatches { nodes { id status isSeeded hasHints seedCommitment lastMove { notation } } }
}"""
STUDIO = """{
    webPushKey
    myApps { clientId hasOwnSpace oldestVersion fcm { projectId isReadable } }
    myWebhooks { url events skipWatchedTurns clientId }
}"""
ORGANISER = """{
    myTournaments { nodes {
        name format status tableSize groups finalists helpers { id }
        standings { rank points buchholz entrant { name club listedRating seed group } }
        rounds { number isKnockout pairings { id status points entrants { name } } }
    } }
}"""


def an_app(site):
    app, others = App(site, own_space=True), site.closing
    server = app.server()
    ola, jan, guest = app.player("Ola"), app.player("Jan"), app.guest("Gość")
    ewa = site.signed_in(post(server, "/app/sessions", externalId="user-1", name="Ewa"))
    guest.create("KOD", bots=["EASY"], firstSeat=0)
    post(ola, "/me/merge-guest", guestToken=guest.token)
    post(ola, f"/players/{jan.id}/reports", reason="CHEATING")
    put(server, f"/app/players/{jan.id}/suspension", until="2090-01-01T00:00:00Z", reason="Engine")

    firebase = others.enter_context(Firebase())
    firebase.give_credentials(app), firebase.phone_of(ewa)
    others.enter_context(WebPushService()).browser_of(ewa)
    hook = {"url": firebase.url, "events": ["PLAYER_DELETED"], "skipWatchedTurns": True}
    post(app.owner, "/me/webhooks", clientId=app.client_id, **hook)
    patch(app.owner, f"/me/apps/{app.client_id}", oldestVersion="1.2")
    return [(app.owner, STUDIO), (ola, PLAYER), (jan, PLAYER), (ewa, PLAYER)]


def friends(site):
    ala, ela, ula = (site.account(name) for name in ("Ala", "Ela", "Ula"))
    rated, running = (ala.create("KOD", firstSeat=0)["match"]["id"] for _ in range(2))
    for id in (rated, running):
        ela.join(id), ala.first_move(id), ela.first_move(id)
    ela.act("resign", rated)
    lesson = ala.create("KOD", bots=["EASY"], firstSeat=0, seed=7)["match"]["id"]
    post(ala, f"/matches/{lesson}/hints"), ala.act("resign", lesson)

    befriend(ala, ela), change(ula, "request", ala), put(ela, f"/me/blocks/{ula.id}")
    put(ala, f"/me/muted-matches/{running}")
    patch(ala, "/me/presence-settings", hidesOnline=True)
    patch(ala, "/me/notification-settings/CHALLENGE", push=False)
    return [(ala, PLAYER), (ela, PLAYER)]


def formats(site):
    organiser, helper = site.account("Organizator"), site.account("Pomocnik")
    for setup, points in [
        ({"format": "SWISS", "swissRounds": 2, "tableSize": 3}, [2, 0, 0]),
        ({"format": "KNOCKOUT"}, [2, 0]),
        ({"cycles": 1, "groups": 2, "finalists": 2}, [1, 1]),
    ]:
        cup = post(organiser, "/tournaments", name="Cup", game="KOD", overTheBoard=True, **setup)
        path = f"/tournaments/{cup['id']}"
        put(organiser, f"{path}/helpers/{helper.id}")
        for number, name in enumerate("ABCDEF"):
            post(organiser, f"{path}/entrants", name=name, club="Klub", rating=1500 + number)
        post(organiser, f"{path}/start")
        game = get(organiser, f"{path}/rounds")[0]["pairings"][0]
        put(helper, f"/pairings/{game['id']}/result", points=points)
    return [(organiser, ORGANISER)]


def readings_and_records(site):
    asked = [*an_app(site), *friends(site), *formats(site)]
    finished = get(site.client(), "/matches", status="FINISHED")["nodes"]
    return {
        "readings": [
            {"token": client.token, "query": query, "answer": client.query(query)}
            for client, query in asked
        ],
        "records": [
            site.http.get(f"/api/v1/matches/{match['id']}/{form}").raise_for_status().text
            for match in finished
            for form in ("record", "record.txt")
        ],
    }
