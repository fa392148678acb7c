/** released.json is a promise to users' workbooks and programs. Add to it with each release; never change a line of it. */
import { currentInterface } from "./current";
import released from "./released.json";

const current = currentInterface();

test.each(Object.entries(released.ordered))("%s keep their names and order", (name, members) => {
  expect(current.ordered[name]?.slice(0, members.length)).toEqual(members);
});

test.each(Object.entries(released.ordered).filter(([name]) => name.endsWith("arguments")))(
  "any new one of %s is optional",
  (name, members) => {
    expect(current.ordered[name].slice(members.length).filter((added) => !added.startsWith("["))).toEqual([]);
  },
);

test.each(Object.entries(released.unordered))("%s are all still there", (name, members) => {
  expect(members.filter((member) => !current.unordered[name]?.includes(member))).toEqual([]);
});

test("nothing public is left unpinned", () => {
  const unpinned = (["ordered", "unordered"] as const).flatMap((kind) =>
    Object.entries<string[]>(current[kind]).flatMap(([name, members]) =>
      members
        .filter((member) => !released[kind][name]?.includes(member))
        .map((member) => `${name}: ${member}`),
    ),
  );
  expect(unpinned).toEqual([]);
});
