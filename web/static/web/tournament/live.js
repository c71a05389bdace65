// One tournament, kept up to date. Only the round on show is asked for, as there may be hundreds.

import { ERROR, mutate, query } from "../api/http.js";
import { subscribe } from "../api/socket.js";
import { isProjected } from "../ui/links.js";
import { warn } from "../ui/notices.js";

/** A larger crosstable is read only when somebody asks to see it. */
const SMALL_FIELD = 20;
/** An answer about a larger field is hundreds of kilobytes, so a run of changes is taken slowly. */
const LARGE_FIELD = 128;
const REST_FOR = 5000;

const VARIABLES = `$id: ID!, $code: String, $isWhole: Boolean!, $round: Int!,
  $withCrosstable: Boolean!, $withGroups: Boolean!, $withTitles: Boolean!`;
const GAME = "id round table status points absentSeats matchId entrants { id }";
/** The outline tells what else to ask for. */
const OUTLINE = "format groups finalists entrantCount roundCount currentRound";
const WHOLE = `
  name game status overTheBoard cycles maxEntrants startsAt startedAt inviteCode canOrganise
  swissRounds tableSize lateEntry hasRoomForLatecomer clubs
  organiser { name isGuest }
  clock { perMoveSeconds initialSeconds incrementSeconds }
  winner { id }
  myEntrant { id withdrawn }
  myNextGame { ${GAME} }
  nextGames { ${GAME} }
  standings {
    rank clubRank tableRank isFinalist points played wins buchholz explanation
    tableExplanation @include(if: $withGroups)
    entrant { id name club seed group excusedRounds withdrawn isSwitchedOff player { isGuest } }
  }
  playoffs { stage isKnockout isOver isVoid roundNumbers scores { points entrant { id } } }
  bracket {
    title roundOf isThirdPlace isDecided explanation
    sides { entrant { id } isBye points playoffPoints hasWon }
  }
  titles: rounds @include(if: $withTitles) { title isKnockout playoffStage }
  rounds(number: $round) { number playoffStage isKnockout resting { id } pairings { ${GAME} } }
  crosstable @include(if: $withCrosstable) {
    entrant { id }
    cells { games { status points opponentPoints matchId } }
  }`;
const FIELDS = `${OUTLINE} ... @include(if: $isWhole) { ${WHOLE} }`;
const UPDATES = `subscription (${VARIABLES}) {
  tournamentUpdates(tournamentId: $id, inviteCode: $code) { ${FIELDS} }
}`;
const READ = `query (${VARIABLES}) { tournament(id: $id, inviteCode: $code) { ${FIELDS} } }`;

export class LiveTournament {
  /** The last answer that had all that the page shows. */
  tournament = null;
  /** What the viewer has typed, chosen and unfolded. It outlasts updates. */
  choices = {};
  #outline = null;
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
    const { currentRound, roundCount } = this.#outline ?? {};
    return (isProjected() ? null : this.#chosenRound) ?? currentRound ?? roundCount ?? 0;
  }

  get hasStarted() {
    return this.tournament.startedAt !== null;
  }

  get isUnderWay() {
    return ["RUNNING", "PLAYOFFS"].includes(this.tournament.status);
  }

  /** A large round is paired in the background, and until then no game is open. */
  get isBeingDrawn() {
    return this.isUnderWay && !this.tournament.currentRound;
  }

  /** An entrant's name, club and `isGuest`, which come only once, with the standings. */
  who({ id }) {
    return this.#entrants.get(id);
  }

  isMe(entrant) {
    return entrant?.id === (this.tournament.myEntrant?.id ?? null);
  }

  choose(choices) {
    Object.assign(this.choices, choices);
    this.changed();
  }

  turnTo(round) {
    const { currentRound, roundCount } = this.#outline;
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
    const variables = this.#variables();
    if (JSON.stringify(variables) === this.#asked) return false;
    this.#asked = JSON.stringify(variables);
    this.#subscribe(variables);
    return true;
  }

  #variables() {
    const { format, groups, finalists, entrantCount, roundCount } = this.#outline ?? {};
    const hasCrosstable = format === "ROUND_ROBIN" && !isProjected();
    return {
      id: this.id,
      code: this.code,
      isWhole: this.#outline !== null,
      round: this.roundNumber,
      withCrosstable: hasCrosstable && (this.#wantsCrosstable ?? entrantCount <= SMALL_FIELD),
      withGroups: Boolean(groups),
      withTitles: roundCount > 0 && (format !== "ROUND_ROBIN" || Boolean(finalists)),
    };
  }

  #subscribe(variables) {
    let heardAt = -Infinity;
    this.#stop?.();
    const stop = (this.#stop = subscribe({
      query: UPDATES,
      variables: () => variables,
      read: async () => (await query(READ, variables)).tournament,
      next: (tournament) => {
        if (this.#stop !== stop) return;
        const isBusy = performance.now() - heardAt < REST_FOR;
        heardAt = performance.now();
        if (isBusy && tournament.entrantCount > LARGE_FIELD) this.#rest(variables);
        this.#take(tournament);
      },
      refused: (refusal) => {
        if (refusal.code === "LIMIT_EXCEEDED" && variables.withCrosstable) {
          warn(refusal.message);
          return this.showCrosstable(false);
        }
        const wasShown = this.tournament !== null;
        this.tournament = null;
        this.refused(refusal, wasShown);
      },
    }));
  }

  #rest(variables) {
    this.#stop();
    const waking = setTimeout(() => this.#subscribe(variables), REST_FOR);
    this.#stop = () => clearTimeout(waking);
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
    this.#outline = tournament;
    // Rounds can be taken back, and all of them go when entries are reopened.
    if (this.#chosenRound > tournament.roundCount) this.#chosenRound = null;
    if (this.follow()) return;
    this.tournament = tournament;
    const named = ({ entrant }) => [entrant.id, { ...entrant, ...entrant.player }];
    this.#entrants = new Map(tournament.standings.map(named));
    this.changed();
  }
}
