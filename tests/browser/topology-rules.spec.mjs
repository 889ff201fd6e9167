// Vhosts, users, policies and links between vhosts: each is set in the forms, and seen on the stage.
import { button, count, expectAtLeast, field, fill, node, select } from "./support/app.mjs";
import { expect, test } from "./support/fixtures.mjs";
import { addEvent, addLine, callout, covered, deselect, edge, line, openOverview, region, unfold } from "./support/rules.mjs";
import { scrubTo } from "./support/time.mjs";

const SHOP = `exchange orders fanout
queue billing
bind orders -> billing
producer shop -> orders rate=5/s
`;

test("a vhost is a region, and a node moves there with all that is wired to it", async ({ page }) => {
  await openOverview(page, `${SHOP}queue apart`);
  await expect(page.locator("[data-vhost]")).toHaveCount(0);
  await addLine(page, "virtual host");
  await fill(page, { "Default queue type": "quorum" });
  await expect(region(page, "staging")).toBeVisible();

  await select(page, "queue:billing");
  await fill(page, { "Virtual host": "staging" });
  await expect(page.getByText("what is wired to it moved to staging too")).toBeVisible();
  await expect(node(page, "queue:billing")).toContainText("quorum queue");
  await expect(node(page, "queue:apart")).not.toContainText("quorum");

  await deselect(page);
  await line(page, "vhost staging").click();
  await fill(page, { Name: "eu" });
  await expect(page.locator("[data-vhost]")).toHaveText(["vhost eu", "vhost /"]);
  await scrubTo(page, 3);
  await expectAtLeast(count(page, "queue:billing", "ready"), 1);
  await expect(callout(page, "refusal")).toHaveCount(0);

  await page.getByRole("button", { name: "Remove vhost eu" }).click();
  await expect(page.locator("[data-node]")).toHaveCount(1);
  await expect(page.getByText("changed or removed too: 4")).toBeVisible();
});

test("a user without the right is refused at its node, in the broker's words", async ({ page }) => {
  await openOverview(page, SHOP);
  await addLine(page, "user");
  await fill(page, { "May write": "^other$" });
  await select(page, "producer:shop");
  await fill(page, { "Connects as": "app" });
  await scrubTo(page, 3);
  await expect(callout(page, "refusal")).toHaveText(
    "The user's permissions do not cover this name." +
      "ACCESS_REFUSED - write access to exchange 'orders' in vhost '/' refused for user 'app'",
  );
  expect(await covered(page)).toEqual([]);

  await deselect(page);
  await line(page, "user app").click();
  await fill(page, { Name: "web", "May write": "^orders$" });
  await scrubTo(page, 6);
  await expect(node(page, "producer:shop")).toContainText("user web");
  await expect(callout(page, "refusal")).toHaveCount(0);
});

test("a policy shows on what it matches, and a queue says where each value comes from", async ({ page }) => {
  await openOverview(page, `${SHOP}queue audit max-length=50\npolicy cap . max-length=20 operator apply-to=queues`);
  await addLine(page, "policy");
  await fill(page, { Pattern: "^audit", "Dead-letter exchange": "orders" });
  await expect(page.getByRole("region", { name: "Matches" }).getByRole("button")).toHaveText(["auditapplies"]);
  await expect(node(page, "queue:audit").locator("[data-tag=policy]")).toHaveText(["policy limits", "operator policy cap"]);
  await expect(edge(page, "dead-letter")).toHaveCount(1);

  await select(page, "queue:audit");
  await expect(page.locator(".effective > div")).toHaveText([
    "Dead-letter exchangeordersFrom policy limits",
    "Maximum length20From operator policy cap, not 50 from its own argument, not 1000 from policy limits",
  ]);
});

test("a queue is declared again from the menu, and refused once its settings differ", async ({ page }) => {
  await openOverview(page, SHOP);
  await addEvent(page, "Declare a queue again");
  await expect(line(page, "at 30s queue billing")).toBeVisible();
  await fill(page, { Time: "1s", "Maximum length": "5" });
  await scrubTo(page, 3);
  await expect(page.locator(".line-form")).toContainText("inequivalent arg 'x-max-length'");
});

test("a policy and a binding that change in mid-run change the picture, and Reset changes it back", async ({ page }) => {
  await openOverview(page, SHOP);
  await addEvent(page, "Set a policy");
  await fill(page, { Time: "1s", Pattern: "^billing", "Dead-letter exchange": "amq.fanout" });
  await addEvent(page, "Unbind");
  await fill(page, { Time: "2s" });
  await expect(edge(page, "dead-letter")).toHaveCount(0);
  await scrubTo(page, 3);
  await expect(edge(page, "dead-letter")).toHaveCount(1);
  await expect(node(page, "queue:billing")).toContainText("max 1000");
  await expect(edge(page, "bind")).toHaveAccessibleName(/not in effect now/);
  await button(page, "Reset").click();
  await expect(edge(page, "dead-letter")).toHaveCount(0);
  await expect(edge(page, "bind")).not.toHaveClass(/idle/);
});

test("federation takes an upstream and a policy, and then carries messages across", async ({ page }) => {
  const far = "exchange orders fanout vhost=far\nproducer shop -> orders vhost=far rate=5/s";
  await openOverview(page, `exchange orders fanout\nqueue billing\nbind orders -> billing\n${far}`);
  await addLine(page, "federation upstream");
  await expect(edge(page, "federation")).toHaveCount(0);
  await button(page, "Add that policy").click();
  await expect(edge(page, "federation")).toContainText("federation remote");
  await line(page, "upstream remote").click();
  await fill(page, { Name: "tenant" });
  await expect(edge(page, "federation")).toContainText("federation tenant");
  await scrubTo(page, 3);
  await expectAtLeast(count(page, "queue:billing", "ready"), 3);
});

test("a shovel moves messages to another vhost, and its edge opens its form", async ({ page }) => {
  await openOverview(page, `${SHOP}queue kept vhost=archive`);
  await addLine(page, "shovel");
  await fill(page, { "Destination virtual host": "archive" });
  await scrubTo(page, 3);
  await expectAtLeast(count(page, "queue:kept", "ready"), 3);
  await expect(count(page, "queue:billing", "ready")).toHaveText("0");
  await edge(page, "shovel").press("Enter");
  await expect(field(page, "Name")).toHaveValue("mover");
  await page.getByRole("tabpanel").getByRole("button", { name: "Delete" }).click();
  await expect(edge(page, "shovel")).toHaveCount(0);
  await scrubTo(page, 4);
  await expectAtLeast(count(page, "queue:billing", "ready"), 1);
});

test("notes cover nothing, and an expectation keeps only claims that its node has", async ({ page }) => {
  await openOverview(page, `${SHOP}note "The shop"\nnote queue billing "Nobody reads this queue, so it only grows."`);
  await addLine(page, "note");
  await fill(page, { Which: "billing (queue)", Note: "<b>付款在这里等待</b>" });
  await expect(callout(page, "note").last()).toHaveText("<b>付款在这里等待</b>");
  await expect(callout(page, "note")).toHaveCount(3);
  expect(await covered(page)).toEqual([]);

  await addLine(page, "expectation");
  await fill(page, { Time: "5s", Which: "shop (producer)" });
  await expect(line(page, "expect")).toHaveText("at 5s expect producer shop published>0");
  await fill(page, { Which: "billing (queue)" });
  await unfold(page);
  await fill(page, { Exists: "false" });
  await expect(line(page, "expect")).toHaveText("at 5s expect queue billing enqueued>0 exists=false");
});
