// The server's "no", from a payload's `error` or from GraphQL's own `errors`.

export class Refusal extends Error {
  constructor({ message, code, extensions }) {
    super(message);
    this.code = code ?? extensions?.code;
  }
}
