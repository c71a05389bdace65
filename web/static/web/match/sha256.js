// SHA-256 (FIPS 180-4). Browsers withhold `crypto.subtle` on plain http, as on a club's network.

const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

const fraction = (root) => ((root % 1) * 2 ** 32) >>> 0;
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** The digest of a text's UTF-8, in hex. */
export function sha256(text) {
  const message = padded(new TextEncoder().encode(text));
  let hash = START;
  for (let offset = 0; offset < message.byteLength; offset += 64) {
    hash = compress(hash, schedule(message, offset));
  }
  return hash.map((word) => word.toString(16).padStart(8, "0")).join("");
}

function padded(bytes) {
  const blocks = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  blocks.set([...bytes, 0x80]);
  const message = new DataView(blocks.buffer);
  message.setUint32(blocks.length - 4, bytes.length * 8);
  return message;
}

function schedule(message, offset) {
  const words = new Uint32Array(64);
  for (let t = 0; t < 16; t++) words[t] = message.getUint32(offset + 4 * t);
  for (let t = 16; t < 64; t++) {
    const [early, late] = [words[t - 15], words[t - 2]];
    const sigma0 = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3);
    const sigma1 = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10);
    words[t] = words[t - 16] + sigma0 + words[t - 7] + sigma1;
  }
  return words;
}

function compress(hash, words) {
  let state = hash;
  words.forEach((word, t) => {
    const [a, b, c, d, e, f, g, h] = state;
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + ROUNDS[t] + word;
    const t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    state = [(t1 + t2) >>> 0, a, b, c, (d + t1) >>> 0, e, f, g];
  });
  return hash.map((word, index) => (word + state[index]) >>> 0);
}
