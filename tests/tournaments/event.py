"""One tournament, run and read through GraphQL. Entrants are known by their names."""

from tests.support.background import run_tasks

PAIRING = "id round status points forfeit version matchId first { name } second { name }"
STANDING = """
    rank entrant { name } points played wins decidedBy playoffPoints isInPlayoff explanation
"""
EVERYTHING = f"""
    id name game status version overTheBoard cycles playoffPlaces maxEntrants isPrivate startsAt
    organiser {{ name }} canOrganise inviteCode clock {{ perMoveSeconds }} entrantCount roundCount
    currentRound winner {{ name }} myEntrant {{ name }} myNextGame {{ {PAIRING} match {{ id }} }}
    entrants {{ id name seed withdrawn withdrawal player {{ id }} }}
    standings {{ {STANDING} }}
    playoffs {{ stage isOver isVoid roundNumbers scores {{ entrant {{ name }} points }} }}
    crosstable {{ cells {{ opponentSeed games {{ points opponentPoints status matchId }} }} }}
    rounds {{
        number cycle playoffStage resting {{ name }}
        pairings {{ {PAIRING} earlierResults {{ points reason }} match {{ id moveCount }} }}
    }}
"""
_TYPES = {
    **dict.fromkeys(("tournamentId", "pairingId", "entrantId"), "ID!"),
    **dict.fromkeys(("key", "reason", "inviteCode"), "String"),
    "name": "String!",
    "club": "String!",
    "rating": "Int",
    "entrantIds": "[ID!]!",
    "level": "BotLevel!",
    "input": "TournamentInput!",
    "points": "[Int!]",
    "forfeit": "Forfeit",
    "version": "Int",
    "absentSeats": "[Int!]",
    "round": "Int!",
    "isExcused": "Boolean!",
}


def mutate(client, mutation, fields="id status", **arguments):
    types = ", ".join(f"{name}: {_TYPES[name]}" for name in arguments)
    if mutation == "clearResult":
        types = types.replace("reason: String", "reason: String!")
    if mutation == "addNamedEntrant":
        types = types.replace("club: String!", "club: String")
    return client.call(mutation, f"tournament {{ {fields} }}", types, **arguments)


class Event:
    def __init__(self, organiser, id):
        self.organiser, self.id, self.people = organiser, id, {}

    @classmethod
    def create(cls, organiser, **options):
        input = {"name": "Club evening", "game": "FLOTYLLA", **options}
        payload = mutate(organiser, "createTournament", input=input)
        assert payload["error"] is None, payload
        return cls(organiser, payload["tournament"]["id"])

    def attempt(self, mutation, by=None, **arguments):
        """The mutation's error, or None."""
        if not {"pairingId", "entrantId"} & set(arguments) and mutation != "withdrawEntrants":
            arguments["tournamentId"] = self.id
        return mutate(by or self.organiser, mutation, **arguments)["error"]

    def do(self, mutation, by=None, **arguments):
        assert self.attempt(mutation, by, **arguments) is None

    def change(self, **changes):
        """The error of `changeTournament`, or None."""
        types = "tournamentId: ID!, input: TournamentChanges!"
        arguments = {"tournamentId": self.id, "input": changes}
        return self.organiser.call("changeTournament", "", types, **arguments)["error"]

    def read(self, fields, by=None, code=None):
        query = f"""query($id: ID!, $code: String) {{
            tournament(id: $id, inviteCode: $code) {{ {fields} }}
        }}"""
        return (by or self.organiser).query(query, id=self.id, code=code)["tournament"]

    @property
    def status(self):
        return self.read("status")["status"]

    @property
    def winner(self):
        return (self.read("winner { name }")["winner"] or {}).get("name")

    @property
    def standings(self):
        rows = self.read(f"standings {{ {STANDING} }}")["standings"]
        return {row["entrant"]["name"]: row for row in rows}

    def column(self, field):
        """One field of the standings, in their order: `[("A", 1), ("B", 2)]`."""
        return [(name, row[field]) for name, row in self.standings.items()]

    def pairings(self, status=None, stage=None):
        fields = f"{PAIRING} absentSeats entrants {{ name }}"
        rounds = self.read(f"rounds {{ playoffStage pairings {{ {fields} }} }}")["rounds"]
        return [
            {
                **pairing,
                "names": (pairing["first"]["name"], pairing["second"]["name"]),
                "table": "".join(entrant["name"] for entrant in pairing["entrants"]),
            }
            for round in rounds
            for pairing in round["pairings"]
            if status in (None, pairing["status"]) and stage in (None, round["playoffStage"])
        ]

    def pairing(self, one, other, **which):
        return next(p for p in self.pairings(**which) if set(p["names"]) == {one, other})

    def score(self, *results, reason=None, stage=None):
        """`score("A 17-5 B")` enters their next game. With a reason, it corrects their first."""
        for result in results:
            one, score, other = result.split()
            pairing = self.pairing(one, other, status=None if reason else "PENDING", stage=stage)
            points = [int(number) for number in score.split("-")]
            points = points if pairing["names"][0] == one else points[::-1]
            self.do("recordResult", pairingId=pairing["id"], points=points, reason=reason)

    def entrant_id(self, name):
        entrants = self.read("entrants { id name }")["entrants"]
        return next(entrant["id"] for entrant in entrants if entrant["name"] == name)

    def withdraw(self, name):
        self.do("withdrawEntrant", entrantId=self.entrant_id(name))

    def withdraw_together(self, names):
        self.do("withdrawEntrants", entrantIds=[self.entrant_id(name) for name in names])

    def reinstate(self, name):
        """The error, or None."""
        return self.attempt("reinstateEntrant", entrantId=self.entrant_id(name))

    def tables(self, status="PENDING"):
        """Who sits at each, in the order of play: `["AE", "FB"]`."""
        return [pairing["table"] for pairing in self.pairings(status)]

    def play_round(self, points=(17, 5)):
        """Each game without a result is won by whoever is first in the alphabet."""
        for pairing in self.pairings("PENDING"):
            by_seat = [points[name != min(pairing["table"])] for name in pairing["table"]]
            self.do("recordResult", pairingId=pairing["id"], points=by_seat)

    def resign(self, name, *, then=run_tasks):
        """Resign the match that this person is playing."""
        client = self.people[name]
        match_id = self.read("myNextGame { matchId }", by=client)["myNextGame"]["matchId"]
        assert client.act("resign", match_id)["error"] is None
        return then()
