"""The lobby's part of the API, as a client calls it."""

CHALLENGE = "id status game matchId expiresAt challenger { id name } opponent { id name }"
SEEK = "id status game bot matchId"
MATCH = """match {
    id status isPrivate isRated firstSeat mySeat clock { perMoveSeconds } seats { player { name } }
}"""


def challenge(client, opponent=None, key=None, **options):
    input = {"game": "KOD", "opponentId": opponent and opponent.id, **options}
    fields, types = f"challenge {{ {CHALLENGE} }}", "input: ChallengeInput!, key: String"
    return client.call("createChallenge", fields, types, input=input, key=key)


def answer(client, verb, id):
    fields = f"challenge {{ {CHALLENGE} }} {MATCH}"
    return client.call(f"{verb}Challenge", fields, "challengeId: ID!", challengeId=id)


def seek(client, key=None, **options):
    fields, types = f"seek {{ {SEEK} }} {MATCH}", "input: SeekInput!, key: String"
    return client.call("createSeek", fields, types, input={"game": "KOD", **options}, key=key)


def cancel_seek(client, id):
    return client.call("cancelSeek", f"seek {{ {SEEK} }}", "seekId: ID!", seekId=id)


def block(client, other, mutation="blockPlayer"):
    return client.call(mutation, "player { id }", "playerId: ID!", playerId=other.id)


def status(client, kind, id):
    found = client.query(f"query($id: ID!) {{ {kind}(id: $id) {{ status }} }}", id=id)[kind]
    return found and found["status"]


def follow(client):
    fields = f"caughtUp challenge {{ {CHALLENGE} }} seek {{ {SEEK} }}"
    return client.socket().subscribe(f"subscription {{ myLobbyUpdates {{ {fields} }} }}")


def names(match):
    return [seat["player"]["name"] for seat in match["seats"]]
