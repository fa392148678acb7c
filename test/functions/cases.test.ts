import cases from "../fixtures/functions.json";
import { one } from "../support/functions";

test.each(cases)("$function of $args is $expect", ({ function: name, args, expect: expected }) => {
  const result = one(name, ...args);
  if (typeof expected === "string") {
    expect(result).toEqual({ error: expected, message: expect.stringMatching(/\w.*\.$/) });
  } else {
    expect(typeof result).toBe("number");
    expect(Math.abs(Number(result) - expected)).toBeLessThanOrEqual(Math.abs(expected) * 1e-12);
  }
});
