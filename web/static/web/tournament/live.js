// One tournament, kept up to date. Only the round on show is asked for, as there may be hundreds.

import { ERROR, mutate, query } from "../api/http.js";
import { subscribe } from "../api/socket.js";
import { isProjected } from "../ui/links.js";
import { warn } from "../ui/notices.js";

/** A larger crosstable is read only when somebody asks to see it. */
const SMALL_FIELD = 20;

const VARIABLES = "$id: ID!, $code: String, $round: Int!, $withCrosstable: Boolean!";
const GAME = "id round table status points forfeit matchId first { id } second { id }";
const FIELDS = `
  name game status overTheBoard cycles maxEntrants startsAt inviteCode canOrganise
  roundCount currentRound
  organiser { name isGuest }
  clock { perMoveSeconds initialSeconds incrementSeconds }
  winner { id }
  myEntrant { id withdrawn }
  myNextGame { ${GAME} }
  nextGames { ${GAME} }
  standings {
    rank points played wins explanation
    entrant { id name seed withdrawn isSwitchedOff player { isGuest } }
  }
  playoffs { stage isOver isVoid roundNumbers scores { points entrant { id } } }
  rounds(number: $round) { number playoffStage resting { id } pairings { ${GAME} } }
  crosstable @include(if: $withCrosstable) {
    entrant { id }
    cells { games { status points opponentPoints matchId } }
  }`;
const UPDATES = `subscription (${VARIABLES}) {
  tournamentUpdates(tournamentId: $id, inviteCode: $code) { ${FIELDS} }
}`;
const READ = `query (${VARIABLES}) { tournament(id: $id, inviteCode: $code) { ${FIELDS} } }`;

export class LiveTournament {
  tournament = null;
  /** The round that the viewer has turned to, or null to keep up with the play. */
  #chosenRound = null;
  #wantsCrosstable = null;
  #asked = null;
  #stop = null;
  #entrants = new Map();

  constructor({ id, code, changed, refused }) {
    Object.assign(this, { id, code, changed, refused });
  }

  get roundNumber() {
    const { currentRound, roundCount } = this.tournament ?? {};
    return (isProjected() ? null : this.#chosenRound) ?? currentRound ?? roundCount ?? 0;
  }

  /** An entrant's name and `isGuest`, which come only once, with the standings. */
  who({ id }) {
    return this.#entrants.get(id);
  }

  isMe(entrant) {
    return entrant.id === this.tournament.myEntrant?.id;
  }

  turnTo(round) {
    const { currentRound, roundCount } = this.tournament;
    if (round < 1 || round > roundCount) return;
    this.#chosenRound = round === (currentRound ?? roundCount) ? null : round;
    this.follow();
  }

  /** Draws it at once, or as soon as what is now to be shown has come. */
  show() {
    if (!this.follow()) this.changed();
  }

  showCrosstable(isWanted = true) {
    this.#wantsCrosstable = isWanted;
    this.follow();
  }

  /** Subscribes anew, and says so, if what is on show is not what was asked for. */
  follow() {
    const isSmall = (this.tournament?.standings.length ?? Infinity) <= SMALL_FIELD;
    const withCrosstable = !isProjected() && (this.#wantsCrosstable ?? isSmall);
    const variables = { id: this.id, code: this.code, round: this.roundNumber, withCrosstable };
    if (JSON.stringify(variables) === this.#asked) return false;
    this.#asked = JSON.stringify(variables);
    this.#stop?.();
    this.#stop = subscribe({
      query: UPDATES,
      variables: () => variables,
      read: async () => (await query(READ, variables)).tournament,
      next: (tournament) => this.#take(tournament),
      refused: (refusal) => {
        if (refusal.code !== "LIMIT_EXCEEDED" || !withCrosstable) return this.refused(refusal);
        warn(refusal.message);
        this.showCrosstable(false);
      },
    });
    return true;
  }

  /** Calls `startTournament` or the like. `more` is further arguments: `{ name: [type, value] }`. */
  act(mutation, more = {}) {
    const given = Object.entries({ tournamentId: ["ID!", this.id], ...more });
    const declared = given.map(([name, [type]]) => `$${name}: ${type}`);
    const passed = given.map(([name]) => `${name}: $${name}`);
    return mutate(
      `mutation (${declared}) { ${mutation}(${passed}) { ${ERROR} } }`,
      Object.fromEntries(given.map(([name, [, value]]) => [name, value])),
      { doneIf: more.key ? [] : ["WRONG_STATE"] },
    );
  }

  #take(tournament) {
    this.tournament = tournament;
    const named = ({ entrant }) => [entrant.id, { ...entrant, ...entrant.player }];
    this.#entrants = new Map(tournament.standings.map(named));
    this.show();
  }
}
