// Opens GraphiQL on an example that works as it stands.

const example = ({ game, minSeats }) => `# Press the play button and choose SignIn.
# This page then sends that token for you.
mutation SignIn {
  createGuest { token player { name } }
}

# Next, PlayABot. Copy the match's id and one
# of its legalMoves into Variables, as
# {"id": "…", "move": "…"}.
mutation PlayABot {
  createMatch(input: {
    game: ${game}, seats: ${minSeats}, firstSeat: 0,
    bots: [${Array(minSeats - 1).fill("MEDIUM").join(", ")}]
  }) {
    match { id legalMoves }
    error { code message }
  }
}

mutation Move($id: ID!, $move: String!) {
  play(matchId: $id, move: {notation: $move}) {
    move { number notation answer }
    match { legalMoves }
    error { code rule message }
  }
}

subscription Follow($id: ID!) {
  matchUpdates(matchId: $id, afterMove: 0) {
    moves { number seat notation answer }
    match { toMove legalMoves }
  }
}

# The other games of this server.
query Games {
  games { game name summary seatCounts }
}
`;

let remembered = {};

function withToken(headers = {}) {
  const given = Object.keys(headers).some((name) => name.toLowerCase() === "authorization");
  return given ? headers : { ...remembered, ...headers };
}

async function request(operation, headers) {
  const response = await fetch("/graphql", {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(operation),
  });
  const answer = await response.json();
  const { createGuest, signUp, logIn, logOut } = answer.data ?? {};
  const token = (createGuest ?? signUp ?? logIn)?.token;
  if (token) remembered = { Authorization: `Bearer ${token}` };
  if (logOut) remembered = {};
  return answer;
}

function fetcher(operation, { headers, documentAST } = {}) {
  const chosen = documentAST && GraphiQL.GraphQL.getOperationAST(documentAST, operation.operationName);
  if (chosen?.operation !== "subscription") return request(operation, withToken(headers));
  const url = `${location.origin.replace("http", "ws")}/graphql`;
  return graphqlWs.createClient({ url, connectionParams: withToken(headers) }).iterate(operation);
}

function open(defaultQuery) {
  const options = { fetcher, defaultQuery, defaultEditorToolsVisibility: "variables" };
  ReactDOM.createRoot(document.getElementById("graphiql")).render(
    React.createElement(GraphiQL, options),
  );
}

// The example plays the server's first game.
const GAMES = "{ games { game minSeats } }";
request({ query: GAMES })
  .then(({ data }) => example(data.games[0]))
  .catch(() => GAMES)
  .then(open);
