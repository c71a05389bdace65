"""The friends' part of the API, as a client calls it."""


def change(client, verb, other):
    """The new status, or the refusal's rule or code."""
    answer = client.call(f"{verb}Friendship", "status", "playerId: ID!", playerId=other.id)
    return answer["status"] or answer["error"]["rule"] or answer["error"]["code"]


def befriend(client, *others):
    for other in others:
        change(client, "request", other)
        assert change(other, "accept", client) == "FRIENDS"


def about(client, other, fields):
    query = f"query($id: ID) {{ findPlayer(id: $id) {{ {fields} }} }}"
    return client.query(query, id=other.id)["findPlayer"]


def standing(one, other):
    """How each stands with the other."""
    pairs = (one, other), (other, one)
    return tuple(about(viewer, seen, "friendship")["friendship"] for viewer, seen in pairs)


def names(client, listing="myFriends"):
    (page,) = client.query(f"{{ {listing} {{ nodes {{ player {{ name }} }} }} }}").values()
    return [node["player"]["name"] for node in page["nodes"]]
