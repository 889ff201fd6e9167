// The version switch and the upgrade report.
import { button, expectText, node, openText, play, textOf } from "./support/app.mjs";
import { expect, statsOf, test, widget } from "./support/host.mjs";

const NACKING = `queue jobs quorum
queue cache transient
producer app -> "" key=jobs count=1
consumer worker <- jobs work=1s fail=100% on-fail=requeue fail-by=nack
`;
const running = (page) => page.getByRole("group", { name: "RabbitMQ" }).getByRole("button", { pressed: true });

test("the example and a new scenario run on 4.3, and a text that names no version on 4.2", async ({ page }) => {
  await page.goto("./");
  await expect(running(page)).toHaveText("4.3");
  await button(page, "New").click();
  await expectText(page, "rabbitmq 4.3\n");
  await expect(page.locator(".empty-state")).toBeVisible();
  await openText(page, "queue jobs");
  await expect(running(page)).toHaveText("4.2");
});

for (const width of [1280, 390]) {
  test(`one click switches the version at ${width} px, and one undo takes it back`, async ({ page }) => {
    await openText(page, NACKING);
    await page.setViewportSize({ width, height: 800 });
    await button(page, "3.13").click();
    await expectText(page, `rabbitmq 3.13\n${NACKING}`);
    await expect(running(page)).toHaveText("3.13");
    await button(page, "Undo").click();
    await expect(running(page)).toHaveText("4.2");
  });
}

test("the upgrade report lists the differences, and applies its fixes in one step", async ({ page }) => {
  await openText(page, NACKING);
  await button(page, "Upgrade report").click();
  const report = page.getByRole("dialog", { name: "Upgrade report" });
  await expect(report.locator(".report-group.bad")).toContainText("queue cache");
  await expect(report).toContainText("goes round for ever");
  await expect(report).toContainText("Set fail-by=reject");
  await button(page, "Switch to 4.3 with the fixes").click();
  await expect(running(page)).toHaveText("4.3");
  expect(await textOf(page)).toMatch(/queue cache\n[^]*fail-by=reject/);
  await expect(node(page, "queue:cache")).toBeVisible();
  await button(page, "Undo").click();
  await expectText(page, NACKING);
});

test("on the latest version, the report asks which one the broker runs now", async ({ page }) => {
  await openText(page, "rabbitmq 4.3\nqueue jobs quorum");
  await button(page, "More").click();
  await button(page, "Upgrade report").click();
  const report = page.getByRole("dialog", { name: "Upgrade report" });
  await report.getByRole("button", { name: "3.13" }).click();
  await expect(report).toContainText("a delivery limit of 20");
  await button(page, "Report for 4.2").click();
  await expect(report.getByRole("status")).toContainText("From RabbitMQ 3.13 to 4.2");
});

test("a delayed retry shows on its queue, with the messages that wait for it", async ({ page }) => {
  await openText(page, `rabbitmq 4.3\n${NACKING.replace("quorum", "quorum delayed-retry=all delayed-retry-min=1h").replace(" transient", "")}`);
  await expect(node(page, "queue:jobs")).toContainText("retries after 1h");
  await play(page, 10);
  await expect(node(page, "queue:jobs")).toContainText("waiting to retry: 1");
});

test("a widget shows its version, and one click plays the scenario on another", async ({ page, host }) => {
  const element = await host.open(widget("", NACKING));
  const droppedByOneMinute = async () => {
    await element.evaluate((it) => it.seek(60_000));
    return (await statsOf(element)).dropped;
  };
  await expect(running(page)).toHaveText("4.2");
  expect(await droppedByOneMinute()).toBe(1);
  await button(page, "4.3").click();
  await expect(running(page)).toHaveText("4.3");
  expect(await droppedByOneMinute()).toBe(0);
});
