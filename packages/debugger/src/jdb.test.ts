import { patterns } from "@faultpath/pattern-bank";
import { expect, it } from "vitest";
import { tempFolder } from "#testing/cli";
import { jdbCommands } from "./jdb";

const pattern = patterns.find(({ id }) => id === "P03");
const shop = `package shop;

public class Shop {
  static class Mailer {
    int sent;

    void onOrder(String order) {
      if (order == null) return;
      sent++;
    }
  }
}
`;

it("breaks where the strategy points, by the class's binary name", () => {
  const commands = jdbCommands({ cwd: tempFolder({ "src/shop/Shop.java": shop }), pattern, watch: ["this.sent"] });
  expect(commands.filter((line) => !line.startsWith("#"))).toEqual([
    "stop at shop.Shop$Mailer:9",
    "monitor where",
    "monitor locals",
    "monitor print this.sent",
    "run",
  ]);
});

it("says so when the sources hold no such place", () => {
  expect(jdbCommands({ cwd: tempFolder(), pattern })).toContain(
    "# No such place was found in the Java sources. Add your own: stop in CLASS.METHOD",
  );
});
