// A game's own board: loads its module, and keeps its faults from the rest of the page.

const PATIENCE = 10_000;

export class Board {
  /** The game has a board, but it did not load or could not draw. */
  hasFailed = false;
  #url;
  #module = {};
  #loading;
  #reported = new Set();

  constructor(url) {
    this.#url = url && new URL(url, location.href);
  }

  /** Never rejects. Until it is done, the board has no exports. */
  load() {
    return (this.#loading ??= this.#url && this.#import().catch((error) => this.giveUp(error)));
  }

  /** One of the module's exports, or undefined. */
  get(name) {
    return this.#module[name];
  }

  /** What `use` makes of an export. Undefined if there is none, or if that throws. */
  ask(name, use) {
    try {
      return this.#module[name] === undefined ? undefined : (use(this.#module[name]) ?? undefined);
    } catch (error) {
      if (!this.#reported.has(name)) console.error(`${this.#url}: ${name} failed.`, error);
      this.#reported.add(name);
      return undefined;
    }
  }

  giveUp(error) {
    console.error(`${this.#url} failed, so the basic board is used.`, error);
    this.#module = {};
    this.hasFailed = true;
  }

  async #import() {
    const late = new Promise((_done, fail) => setTimeout(fail, PATIENCE, new Error("No answer.")));
    this.#module = await Promise.race([importWithStyles(this.#url), late]);
  }
}

async function importWithStyles(url) {
  const module = await import(url);
  if (module.stylesheet) await addStylesheet(new URL(module.stylesheet, url));
  return module;
}

function addStylesheet(href) {
  return new Promise((onload, fail) => {
    const onerror = () => fail(new Error(`${href} did not load.`));
    const link = document.createElement("link");
    document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
  });
}
