// The scenarios whose programs are run. Each comes to rest, with counts that do not depend on the machine's speed.
//   first      Parts of the first message that is left in a queue.
//   random     The counts that depend on luck, and are not compared.
//   crashes    The consumers that end by themselves.
//   vhost      The one that the scenario names. `operator` is loaded into it first, and `logins` gives clients' users.
import { readFileSync, readdirSync } from "node:fs";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

/** A tutorial's opening scenario is the one that its last step shows as code. */
const tutorials = readdirSync(new URL("../../../lessons", import.meta.url))
  .filter((file) => file.startsWith("tutorial-"))
  .map((file) => ({ name: file.replace(".warren", ""), scenario: read(`../../../lessons/${file}`) }))
  // How many publishes are nacked depends on which program is the quicker to start.
  .map((example) => (example.name.endsWith("confirms") ? { ...example, random: ["published", "nacked"] } : example));

const features = [
  { name: "hostile-names", scenario: read("hostile.warren"), comments: "zh" },
  {
    name: "message-options",
    scenario: `
      queue kept max-priority=9
      queue copied
      queue plain
      producer full -> "" key=kept count=6 burst=4 rate=40/s priority=[1, 7] ttl=[1h, 2h] body=[a, é] size=4 headers=[{n=1}, {CC=[copied], none=null, list=[1, a], half=0.5}]
      producer bare -> "" key=plain count=1 transient start=100ms`,
    first: {
      kept: { body: "Ã©  ", priority: 7, expiration: "7200000", deliveryMode: 2, headers: { CC: ["copied"], none: null, list: [1, "a"], half: 0.5 } },
      plain: { body: "", deliveryMode: 1 },
    },
  },
  {
    name: "downstream",
    scenario: `
      exchange front topic alternate=unrouted
      exchange unrouted fanout
      exchange inner headers internal
      exchange dead fanout
      queue lost
      queue small max-length=1 dlx=dead
      queue overflowed quorum
      queue all
      bind front -> exchange inner a.#
      bind inner -> small headers={whole=2.0, b=2} match=any
      bind unrouted -> lost
      bind dead -> overflowed
      bind amq.fanout -> all
      producer app -> front, amq.fanout key=[a.x, b] headers={whole=2.0} count=6 rate=50/s`,
  },
  {
    name: "nacks-and-returns",
    scenario: `
      queue full max-length=2 overflow=reject-publish
      producer app -> "" key=[full, nowhere] mandatory count=8 rate=50/s`,
  },
  {
    name: "failures",
    scenario: `
      exchange jobs fanout
      queue rejected dlx="" dlx-key=dead
      queue dead
      queue requeued quorum delivery-limit=2
      queue held
      queue automatic
      bind jobs -> rejected
      bind jobs -> requeued
      bind jobs -> held
      bind jobs -> automatic
      producer app -> jobs key=[good, bad] count=6 rate=50/s
      consumer a <- rejected poison=bad fail-by=nack work=[1ms, 3ms]
      consumer b <- requeued poison=bad on-fail=requeue prefetch=1
      consumer c <- held poison=bad on-fail=hold prefetch=2
      consumer d <- automatic fail=100% ack=auto`,
    first: { dead: { key: "dead" }, held: { key: "bad" } },
  },
  {
    name: "crash",
    scenario: `
      queue jobs
      producer app -> "" key=jobs count=3 rate=50/s
      consumer worker <- jobs prefetch=1 fail=100% on-fail=crash recover=1h`,
    crashes: ["worker"],
  },
  {
    name: "prefetch",
    scenario: `
      queue a
      queue b
      queue c
      producer app -> "" key=[a, b, c] count=15 rate=100/s
      consumer both <- a, b ack=never prefetch=2 global-prefetch=3 exclusive work=1ms
      consumer one-at-a-time <- c prefetch=1 work=1h`,
  },
  {
    name: "consumer-arguments",
    scenario: `
      exchange events fanout auto-delete
      queue log stream
      queue shared
      queue mine exclusive
      bind events -> log
      bind events -> shared
      bind events -> mine
      producer app -> events count=4 rate=50/s
      consumer high <- shared, mine priority=5
      consumer low <- shared
      consumer reader <- log offset=first prefetch=2`,
  },
  {
    name: "retries",
    scenario: `
      exchange done fanout
      queue work
      queue wait ttl=50ms dlx="" dlx-key=work
      queue parked
      queue results
      queue next
      bind done -> results
      producer app -> "" key=[work, next] count=4 rate=50/s ttl=1h priority=3 body=job
      consumer failing <- work fail=100% retry="" retry-keys=[wait, wait, parked] retry-delays=[1s, 2s]
      consumer forwarding <- next forward=done forward-key=ok`,
    first: { results: { key: "ok", body: "job", priority: 3 } },
  },
  {
    name: "retries-used-up",
    scenario: `
      queue work dlx="" dlx-key=dead
      queue dead
      producer app -> "" key=work count=2 rate=50/s
      consumer failing <- work fail=100% retry="" retry-delays=[1s, 1s] retry-header=tries`,
  },
  {
    name: "luck",
    scenario: `
      exchange events fanout
      queue jobs
      queue finished
      bind events -> jobs
      producer app -> events key={a=3, b=1} body={x=1, y=1} count=20 rate=200/s
      consumer flaky <- jobs fail=50% on-fail=requeue work={1ms=9, 5ms=1} forward="" forward-key=finished`,
    random: ["received", "failed"],
  },
  {
    name: "properties",
    scenario: `
      queue kept
      queue in
      queue out
      producer app -> "" key=[kept, in] count=2 rate=50/s body=00ff body-encoding=hex size=3 no-confirms content-type=[a/b, c/d] content-encoding=gzip correlation-id=c1 message-id=m1 type=order timestamp=1700000000 user-id=guest app-id=shop reply-to=elsewhere
      consumer relay <- in forward="" forward-key=out`,
    first: {
      kept: { body: "\x00\xff ", contentType: "a/b", contentEncoding: "gzip", correlationId: "c1", messageId: "m1", type: "order", timestamp: 1700000000, userId: "guest", appId: "shop", replyTo: "elsewhere" },
      out: { body: "\x00\xff ", contentType: "c/d", correlationId: "c1", timestamp: 1700000000 },
    },
  },
  {
    name: "resending",
    scenario: `
      queue full max-length=1 overflow=reject-publish
      queue in
      producer again -> "" key=[full, full, nowhere] mandatory count=3 rate=5/s resend=2 resend-delay=10ms
      producer unconfirmed -> "" key=[in, nowhere] mandatory no-confirms count=4 rate=50/s
      consumer relay <- in forward=amq.direct mandatory`,
  },
  {
    name: "direct-reply-to",
    scenario: `
      queue questions
      producer asker -> "" key=questions body=[a, b] count=4 rate=50/s reply-to=amq.rabbitmq.reply-to instances=2
      consumer echo <- questions reply`,
  },
  {
    name: "timeouts",
    scenario: `
      queue slow
      queue answers exclusive
      producer asker -> "" key=slow count=1 reply-to=answers timeout=50ms
      consumer never <- slow reply fail=100%`,
  },
  {
    name: "random-times",
    scenario: `
      queue a
      queue b
      producer app -> "" key=[a, b] count=6 rate=100/s timing=poisson instances=2 round-trip=1ms
      consumer even <- a work=2ms spread=exponential instances=2 prefetch=1
      consumer tail <- b work=[1ms, 2ms] spread=long-tail`,
  },
  {
    name: "user-and-vhost",
    scenario: `
      user limited configure=^jobs$ vhost="eu/shop 1"
      policy short ^jobs$ max-length=2 vhost="eu/shop 1"
      exchange orders fanout vhost="eu/shop 1"
      queue jobs vhost="eu/shop 1"
      bind orders -> jobs vhost="eu/shop 1"
      producer app -> orders count=5 rate=50/s user=limited vhost="eu/shop 1"`,
    vhost: "eu/shop 1",
    logins: { app: "limited" },
    operator: {
      users: [{ name: "limited", password: "limited", tags: [] }],
      permissions: [{ user: "limited", vhost: "eu/shop 1", configure: "^jobs$", write: ".*", read: ".*" }],
      policies: [{ vhost: "eu/shop 1", name: "short", pattern: "^jobs$", definition: { "max-length": 2 } }],
      exchanges: [{ vhost: "eu/shop 1", name: "orders", type: "fanout", durable: true, auto_delete: false, arguments: {} }],
    },
  },
];

export const cases = [...tutorials, ...features];
