// One tournament, kept up to date. Only the round on show is asked for, as there may be hundreds.

import { ERROR, mutate } from "../api/http.js";
import { subscribe } from "../api/socket.js";
import { warn } from "../ui/notices.js";

/** A larger crosstable is read only when somebody asks to see it. */
const SMALL_FIELD = 20;

const UPDATES = `
  subscription ($id: ID!, $code: String, $round: Int!, $withCrosstable: Boolean!) {
    tournamentUpdates(tournamentId: $id, inviteCode: $code) {
      name game status overTheBoard cycles maxEntrants startsAt inviteCode canOrganise roundCount currentRound
      clock { perMoveSeconds initialSeconds incrementSeconds }
      winner { name }
      myEntrant { id withdrawn }
      myNextGame { round status table matchId first { id name } second { id name } }
      standings { rank points played wins explanation entrant { id name seed withdrawn } }
      playoffs { stage isOver isVoid roundNumbers scores { points entrant { id name } } }
      rounds(number: $round) {
        number playoffStage resting { name }
        pairings { table status points forfeit matchId first { id name } second { id name } }
      }
      crosstable @include(if: $withCrosstable) {
        entrant { id }
        cells { games { status points opponentPoints matchId } }
      }
    }
  }`;

export class LiveTournament {
  tournament = null;
  /** The round that the viewer has turned to, or null to keep up with the play. */
  #chosenRound = null;
  #wantsCrosstable = null;
  #asked = null;
  #stop = null;

  constructor({ id, code, changed, refused }) {
    Object.assign(this, { id, code, changed, refused });
  }

  get roundNumber() {
    const { currentRound, roundCount } = this.tournament ?? {};
    return this.#chosenRound ?? currentRound ?? roundCount ?? 0;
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

  showCrosstable(isWanted = true) {
    this.#wantsCrosstable = isWanted;
    this.follow();
  }

  /** Subscribes anew, and says so, if what is on show is not what was asked for. */
  follow() {
    const isSmall = (this.tournament?.standings.length ?? Infinity) <= SMALL_FIELD;
    const withCrosstable = this.#wantsCrosstable ?? isSmall;
    const variables = { id: this.id, code: this.code, round: this.roundNumber, withCrosstable };
    if (JSON.stringify(variables) === this.#asked) return false;
    this.#asked = JSON.stringify(variables);
    this.#stop?.();
    this.#stop = subscribe({
      query: UPDATES,
      variables: () => variables,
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
    );
  }

  #take(tournament) {
    this.tournament = tournament;
    if (!this.follow()) this.changed();
  }
}
