import { expect, it } from "vitest";
import { shipmentIn } from "./shipping";

it.for([
  ["git push", "push"],
  ["cd app && git -C web push --force-with-lease", "push"],
  ["gh pr create --fill", "push"],
  ['git commit -am "fix" && git push', "deploy"],
  ["NODE_ENV=production npm run deploy:prod", "deploy"],
  ["./scripts/deploy.sh staging", "deploy"],
  ["npx -y wrangler deploy", "deploy"],
  ["npx vercel", "deploy"],
  ["kubectl -n shop apply -f k8s/", "deploy"],
  ["pnpm publish", "deploy"],
  ["git stash push", undefined],
  ["git push --dry-run", undefined],
  ['git commit -m "push the deploy button"', undefined],
  ["grep -r deploy docs", undefined],
  ["cat deploy.sh", undefined],
  ["kubectl get deploy", undefined],
  ["npm test deploy", undefined],
  ["cat <<EOF\ngit push\nEOF", undefined],
])("takes %j for %s", ([command, shipment]) => {
  expect(shipmentIn(command)).toBe(shipment);
});
