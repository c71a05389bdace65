// Opens GraphiQL on an example that works as it stands.

const EXAMPLE = `# Press the play button and choose SignIn.
# This page then sends that token for you.
mutation SignIn {
  createGuest { token player { name } }
}

# Next, PlayABot. Copy the match's id into
# Variables, as {"id": "…"}.
mutation PlayABot {
  createMatch(input: {
    game: KOD, bots: [MEDIUM], firstSeat: 0
  }) {
    match {
      id
      view { ... on KodView {
        rows cards { pattern forbidden }
      } }
    }
    error { code message }
  }
}

mutation Move($id: ID!) {
  play(matchId: $id, move: {notation: "R@D5"}) {
    move { number notation }
    error { code rule message }
  }
}

subscription Follow($id: ID!) {
  matchUpdates(matchId: $id, afterMove: 0) {
    moves { number seat notation }
    match { view { ... on KodView { rows } } }
  }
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

const options = { fetcher, defaultQuery: EXAMPLE, defaultEditorToolsVisibility: "variables" };
ReactDOM.createRoot(document.getElementById("graphiql")).render(
  React.createElement(GraphiQL, options),
);
