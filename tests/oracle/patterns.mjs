// Records what the broker's regular expressions accept and match: node patterns.mjs > ../cases/patterns.json
// The options are those that rabbit_policy and rabbit_auth_backend_internal pass to Erlang's `re`.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { dice, times } from '../bench/timing.mjs';

const NAMES = ['', 'a', 'A', 'b', 'aa', 'ab', 'aab', 'abab', 'ba', 'v1', '123', 'a b', 'a-b', 'a.b', 'a_b', 'a{,2}', '[a]', 'a\\b', 'a\tb', 'a\n', 'a\nb',
  'amq.gen-x', 'amq.topic', 'orders', 'ORDERS', 'orders.dlq', 'orders.dead', 'orders.eu.2', 'é', 'É', 'à', '订单', '订单.dlq', '×', '\u0085'];

const CLASSES = 'alnum alpha ascii blank cntrl digit graph lower print punct space upper word xdigit nope'.split(' ');
const LETTERS = [...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0189'];
const WRITTEN = String.raw`.* ^$ ^amq\. ^(?!amq\.).* ^(?!amq\.)(?!.*\.dlq$) (?<!\.dlq)$ (?<!\.(dlq|dead))$ (?<!\.dlq|\.dead)$ (?<!\.(dlq|eu\.))$ (?<=a+)b
  (?<=a{2})b (?<=a?)b (?<=^|a)b (?<=\ba)b (?<=(?=a).)b (?<=a{1,2})b (?<=\R)b * *a ^* $+ a** a++ a*+a a?+b a{1,2}+ a+? a?? a*?+ a{2}{2} a{2,1} a{,2} a{ a{1 {1} a{65536} a{65535}
  ( ) (a [ [a [] []a] [^]a] [^] [a-] [-a] [b-a] [a-\d] [\d-a] [\w-.] [a\]] [[a]] [a&&b] [\b] [\Qa]\E] [\Q\E]a] [a-\Qz\E] [:alpha:] [[:alpha:]-z] [[:alpha] [[.a.]] [[=a=]] [[:<:]]a a[[:>:]] \
  \x61 \x{61} \x{100} \x{zz} \x6 \xc3 \xC3\xA9 \o{141} \141 \0141 \400 [\141] \cI \c \11 \p{L} \p{Lu} \pL \P{L} \p{Han} \p{Nope} [\p{L}] \p{ \N{U+61} \N{2}
  (?i)orders (?i)É (?i)\xe3 (?i)^[[:lower:]]+$ (?i)^[[:^upper:]] (?i)[^a] (?i:a)b a(?i)B|ORD (a(?i))B (?-i)a (?i-i)A (?i)* (?s)^v (?s)a.b (?m)^b (?m)a$ (?m)^$ (?x)a#b (?ims)A (?is:A.)
  (?U)a+ (?J)a (?X)\y (?z)a (?) (?-) (? (?i (?#note)a a(?#note)+ (?#a (?:) () (|a) a| (?|a|b) (?>a+)b (?>a+)a (a)\1 (ab)\1 (a)\2 \1(a) (a)\g1 (a)\g{-1}
  (?<n>a) (?P<n>a) (?'n'a) (?<1>a) (?<>a) (?<n>a)(?<n>b) (?<n-m>a) (?<n (?<n>a)\k<n> (?P<n>a)(?P=n) (a)(?1) a(?R)? (a)?(?(1)b|c) (?C)a (*UTF8)^.$ (*FAIL) a(*ACCEPT)b (*NOPE)
  \Qa.b\E \Qa.b \Qa\E+b a\E+ \Q\E* ^.$ ^..$ ^.{6}$ ^\w+$ ^\W \b订 ^[订单]+$ ^订+$ ^é?$ a$ a\z a\Z \Aa \b+ (?=a)* (?=a){0}b (?!a)?a (^)* (a*)*b (a|ab)(c|bab)$ ^a\\b ^orders\\.dlq`.split(/\s+/);

const PARTS = String.raw`a a b b . \. ^ $ | | * + ? {2} {1,2} *? ( ) ) (a|ab) (?:a|) (?= (?! (?<= (?<! (?!a) (?<=a) [ab] [^a] \w \W \d \s \b \B (?i) é orders`.split(' ');
const below = dice(1);

const patterns = [...new Set([
  '', '(?x) a b', '(?x)a +', '(?x)[ ]', '(?x)a\\ b',
  ...WRITTEN,
  ...CLASSES.flatMap((name) => [`^[[:${name}:]]+$`, `[[:^${name}:]]`]),
  ...LETTERS.flatMap((letter) => [`\\${letter}`, `[\\${letter}]`]),
  ...times(300, () => times(2 + below(4), () => PARTS[below(PARTS.length)]).join('')),
])];

function evaluate(expression) {
  const script = fileURLToPath(new URL('broker.sh', import.meta.url));
  const printed = execFileSync(script, ['ctl', 'eval', `base64:encode(iolist_to_binary(${expression})).`], { encoding: 'utf8' });
  return Buffer.from(printed.replace(/[<>"\s]/g, ''), 'base64').toString('latin1').split('\n');
}

const binaries = (texts) => `[${texts.map((text) => `<<${[...Buffer.from(text)]}>>`)}]`;
const answers = evaluate(`[case re:compile(P) of
  {error, {Why, _}} -> ["!", Why, 10];
  {ok, _} -> [[case re:run(N, P, [{capture, none}]) of match -> $1; _ -> $0 end || N <- ${binaries(NAMES)}], 10]
  end || P <- ${binaries(patterns)}]`);

// The classes are also recorded byte by byte, since Erlang reads the bytes above 127 as Latin-1.
const classes = [...CLASSES.slice(0, -1).map((name) => `[[:${name}:]]`), ...[...'dhsvwN'].map((letter) => `\\${letter}`), '.', String.raw`(?i)[\xc0-\xdf]`, String.raw`(?i)[\xe0-\xff]`];
const bytes = evaluate(`[[[case re:run(<<B>>, P, [{capture, none}]) of match -> $1; _ -> $0 end || B <- lists:seq(0, 255)], 10] || P <- ${binaries(classes)}]`);

const rows = (list) => `[\n${list.map((row) => JSON.stringify(row)).join(',\n')}\n]`;
const cases = patterns.map((pattern, index) => ({ pattern, ...(answers[index][0] === '!' ? { refused: answers[index].slice(1) } : { matches: answers[index] }) }));
console.log(`{"names": ${JSON.stringify(NAMES)},\n"patterns": ${rows(cases)},\n"classes": ${rows(classes.map((pattern, index) => ({ pattern, bytes: bytes[index] })))}}`);
