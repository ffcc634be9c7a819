/** Link payloads and fragments. Node's zlib is the reference for the payload format. */
import { deflateSync, inflateSync } from "node:zlib";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { SerializationError } from "../../src/storage/errors";
import { formatFragment, parseFragment } from "../../src/storage/fragment";
import { decodePayload, encodePayload } from "../../src/storage/link-encoding";

const unicodeText = (minLength = 0) => fc.string({ unit: "binary", minLength });
const stepIds = fc.oneof(unicodeText(1), fc.constantFrom("constructor", "__proto__", "7", "a?b"));

const encodeWithZlib = (data: string | Uint8Array) =>
  `1.${deflateSync(data).toString("base64url")}`;

test("any step and code round-trip through a URL", async () => {
  const property = fc.asyncProperty(
    stepIds,
    unicodeText(),
    fc.boolean(),
    async (step, code, embed) => {
      const fragment = formatFragment({ step, embed, encodedCode: await encodePayload(code) });
      const route = parseFragment(new URL(fragment, "https://labs.test/").hash);
      expect(route).toMatchObject({ step, embed, encodedWork: null });
      const payload = route.encodedCode ?? "";
      expect(await decodePayload(payload)).toBe(code);
      expect(inflateSync(Buffer.from(payload.slice(2), "base64url")).toString()).toBe(code);
    },
  );
  await fc.assert(property, { examples: [["größe + 100%", "\ufeff", false]] });
});

test("a link that is truncated anywhere in its code is rejected", async () => {
  const fragment = `#step?code=${encodeWithZlib("for n in range(10): print(n)")}`;
  for (let length = "#step?c".length; length < fragment.length; length++) {
    const { encodedCode } = parseFragment(fragment.slice(0, length));
    expect(encodedCode).not.toBeNull();
    await expect(decodePayload(encodedCode ?? "")).rejects.toThrow("cut short");
  }
});

test("a corrupted payload never decodes to other code", async () => {
  const characters = fc.constantFrom(..."Aq7_%.");
  await fc.assert(
    fc.asyncProperty(unicodeText(1), fc.nat(), characters, async (code, offset, character) => {
      const payload = [...encodeWithZlib(code)];
      payload[2 + (offset % (payload.length - 2))] = character;
      const result = await decodePayload(payload.join("")).catch((error: unknown) => error);
      if (result === code) return;
      expect(result).toBeInstanceOf(SerializationError);
      expect(result).toMatchObject({
        code: "link-corrupt",
        message: expect.stringContaining("damaged"),
      });
    }),
  );
});

test.for([
  ["a released payload", "1.eJwrKMrMK9Ew0TLXBAAUGwMU", "print(4*7)"],
  ["trailing punctuation", `${encodeWithZlib("x = 1")}).`, "x = 1"],
  ["a wrapped line", "1.eJwrKMrMK9Ew\n0TLXBAAUGwMU", "print(4*7)"],
  ["the largest code", encodeWithZlib("#".repeat(200_000)), "#".repeat(200_000)],
] as const)("decodes %s", async ([, payload, expected]) => {
  expect(await decodePayload(payload)).toBe(expected);
});

test.for([
  ["one byte too many", encodeWithZlib("#".repeat(200_001)), "code-too-large", "too large"],
  ["a compression bomb", encodeWithZlib(new Uint8Array(50e6)), "code-too-large", "too large"],
  ["invalid UTF-8", encodeWithZlib(Uint8Array.of(0xff)), "link-corrupt", "damaged"],
  ["a newer version", "2.AAAA", "link-version-unsupported", "newer Framelab"],
] as const)("rejects %s", async ([, payload, code, message]) => {
  const expected = { code, message: expect.stringContaining(message) };
  await expect(decodePayload(payload)).rejects.toMatchObject(expected);
});

test("the size limit for encoding counts bytes of UTF-8", async () => {
  await expect(encodePayload("é".repeat(100_000))).resolves.toMatch(/^1\./);
  await expect(encodePayload("é".repeat(100_001))).rejects.toMatchObject({
    code: "code-too-large",
  });
});

test("a fragment with a truncated percent escape still parses", () => {
  expect(parseFragment("#50%2?embed")).toMatchObject({ step: "50%2", embed: true });
});
