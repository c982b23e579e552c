// Bytes as text, five characters for every four. For the module, that is 115 kB less than base64 takes.

/** The digits are the characters from "(" on, less "<", which could end the element that holds them. */
const [FIRST, SKIPPED] = ["(".charCodeAt(0), "<".charCodeAt(0)];

/** @param {Uint8Array} bytes */
export function encode(bytes) {
  const padding = -bytes.length & 3;
  const words = new DataView(new Uint8Array([...bytes, ...Array(padding).fill(0)]).buffer);
  let text = `${padding}`;
  for (let at = 0; at < words.byteLength; at += 4) {
    for (let unit = 85 ** 4; unit >= 1; unit /= 85) {
      const code = FIRST + (Math.floor(words.getUint32(at) / unit) % 85);
      text += String.fromCharCode(code < SKIPPED ? code : code + 1);
    }
  }
  return text;
}

/** @param {string} text Its first character is the number of bytes that fill up the last four. */
export function decode(text) {
  const words = new DataView(new ArrayBuffer(((text.length - 1) / 5) * 4));
  for (let at = 0, next = 1; at < words.byteLength; at += 4) {
    let word = 0;
    for (const end = next + 5; next < end; next++) {
      const code = text.charCodeAt(next);
      word = 85 * word + (code < SKIPPED ? code : code - 1) - FIRST;
    }
    words.setUint32(at, word);
  }
  return new Uint8Array(words.buffer, 0, words.byteLength - Number(text[0]));
}
