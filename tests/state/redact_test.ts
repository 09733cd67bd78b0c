import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { redact } from "../../src/state/redact.ts";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { secret } from "../support/secrets.ts";

Deno.test("tokens are masked wherever they stand, and their surroundings stay", async () => {
  const kind = fc.constantFrom("github", "openai", "anthropic", "stripe", "aws", "slack", "pem");
  const around = fc.constantFrom(["use ", " for it"], ["KEY=", " make"], ['{"k":"', '"}'], ["鍵は", "です"], [
    "(",
    ").",
  ], ["line\\n", "\\nnext"]);
  await fc.assert(
    fc.property(kind, fc.nat(), around, (name, seed, [before, after]) => {
      assertEquals(redact(before + secret(name, seed) + after), `${before}[redacted]${after}`);
    }),
    { seed: 5, numRuns: 500 },
  );
});

Deno.test("passwords are masked in URLs, assignments, flags and prose", async () => {
  const places = [
    "postgres://app:@@@db.example.com/shop",
    "redis://:@@@cache",
    "PGPASSWORD=@@ psql",
    'export API_TOKEN="@@"',
    '{"client_secret": "@@"}',
    "db_password: @@",
    "deploy --password @@ --yes",
    "mysql -u root -p@@ shop",
    "curl -u admin:@@ localhost",
    "Authorization: Bearer @@",
    "the password for staging is @@, sorry",
    "Passwort ist @@",
  ];
  await fc.assert(
    fc.property(fc.constantFrom(...places), fc.nat(), (place, seed) => {
      const password = secret("password", seed);
      assertLacks(redact(place.replace("@@", password)), password);
    }),
    { seed: 6, numRuns: 600 },
  );
  assertLacks(redact("password=hunter2 and amqp://guest:p@ss@queue"), "hunter2", "p@ss", "ss@");
  assertLacks(redact(secret("pem").split("\n-----END")[0]), secret("pem").split("\n")[1]);
});

Deno.test("passwords that people make up are masked where something names them", () => {
  const places = [
    ["password = @@ then", "opensesame"],
    ["password: @@", "correcthorse"],
    ["DB_PASSWORD_PROD=@@", "tigerlily"],
    ["API_KEY=@@", "abcdefghijklmnop"],
    ["token=@@", "83749201837465"],
    ["PASSWORD=@@", "$ecr3t!x9"],
    ["PASSWORD=@@", "ab&cd;ef99xq"],
    ["password: `@@`", "Summer2025!"],
    ["**password**: @@", "Winter2024!"],
    ["my password is @@", "hunter22"],
    ["postgres://u:@@@host", "pa/ss9word"],
    ["tool --password @@", "swordfish"],
    ["docker login -u me -p @@", "swordfish"],
    ["redis-cli -a @@ ping", "swordfish"],
  ];
  for (const [place, password] of places) {
    assertEquals(redact(place.replace("@@", () => password)), place.replace(/`?@@`?/, "[redacted]"));
  }
});

Deno.test("the password options of common tools are masked in any quoting, and the rest of the line stays", () => {
  const lines = [
    "mysql -u app -p@@ shop",
    "mysqldump -h db -P 3306 \\\n  -u app -p@@ shop",
    "sshpass -p @@ ssh -p 2222 deploy@host",
    "redis-cli -h cache -p 6379 -a @@ ping",
    "docker login -u me -p @@ registry.example.com",
    "az login -u me -p @@",
    "mongosh -u app -p @@ shop",
    "sqlcmd -S db -U sa -P @@ -Q 'SELECT 1'",
    "ldapsearch -D cn=admin -w @@ -b dc=shop",
    "unzip -P @@ a.zip",
    "7z x -p@@ a.7z",
    "keytool -list -storepass @@ -v",
    "openssl pkcs12 -passin pass:@@ -in a.p12",
    "gpg --batch --passphrase @@ a.gpg",
    "wget --http-password=@@ localhost",
    "curl -u admin:@@ localhost",
    "smbclient //nas/a -U me%@@ -c ls",
    "sqlplus scott/@@",
    "htpasswd -bc users me @@",
    "rabbitmqctl add_user app @@",
    "echo @@ | sudo -S ls",
    "echo @@ | docker login -u me --password-stdin",
    "ssh db 'x'; net user bob @@ /add",
  ];
  const spellings = [
    "swordfish",
    "'Harbour2931'",
    '"Harbour2931"',
    "'two w;rd$'",
    '\\"Harbour2931\\"',
    "$'a!b9'",
    "a\\!b'9 x'",
  ];
  for (const line of lines) {
    for (const word of spellings) {
      assertEquals(redact(line.replace("@@", () => word)), line.replace("@@", "[redacted]"));
    }
  }
  assertEquals(redact(`ssh db "mysql -pswordfish"`), `ssh db "mysql -p[redacted]"`);
  assertEquals(redact("curl -u 'me:two words' localhost"), "curl -u 'me:[redacted]' localhost");
});

Deno.test("a password is masked after its label in the major languages", () => {
  const places = [
    "пароль для тестовой базы: @@",
    "Логин admin, с паролем @@.",
    "Das Passwort für die Datenbank lautet @@",
    "le mot de passe de la base est @@",
    "la contraseña es @@, gracias",
    "a senha do banco é @@",
    "hasło do bazy: @@",
    "数据库密码是@@，请连接",
    "パスワードは@@です",
    "비밀번호는 @@입니다",
    "كلمة المرور: @@",
    "set the admin password to @@ for now",
    "| Password | @@ |",
    "Password:\n  @@",
    "<password>@@</password>",
    "user: app, pass: @@",
    "SMTP_PASS=@@",
  ];
  for (const place of places) {
    for (const password of ["Harbour2931", "summer2025!"]) {
      assertEquals(redact(place.replace("@@", password)), place.replace("@@", "[redacted]"));
    }
  }
  assertEquals(redact("password for the test database: swordfish"), "password for the test database: [redacted]");
});

Deno.test("most generated passwords are masked even with nothing beside them to say so", () => {
  const passwords = Array.from({ length: 1_000 }, (_, seed) => secret("password", `lone ${seed}`));
  const missed = passwords.filter((password) => redact(`log in as admin / ${password}.`).includes(password));
  assert(missed.length < 60, `${missed.length} of 1000 were missed`);
});

Deno.test("ordinary text and code are left alone", () => {
  const texts = [
    "The token expires after 3600 seconds, and the password reset flow stays as it is.",
    "password: string; token = await fetchToken(); apiKey: process.env.API_KEY",
    "TOKEN=$GITHUB_TOKEN ./deploy && pip install scikit-learn task-runner-for-everything",
    "https://example.com:8443/a@b and git@example.com:shop/app.git at 7c41e0a9b3f2d8e6a5c4b1f0e9d8c7b6a5f4e3d2",
    "bypass=enabled, primary_key=customer_id2, tests must pass: test_login_2fa, redis-cli -p 6379, the password is required",
    "tests passed: 14, max_tokens=4096, primary_key=True, docker run -u 1000:1000 app",
    "Fix test_refreshTokenIsRotatedOnUse in src/auth/TokenStoreV2.ts for OAuth2AuthorizationCodeFlow",
    "token_budget=20000000 max_token=20000000 TOKEN_LIMIT=12345678 password_min_length=12345 pass_rate = passed/total",
    "Pass `--verbose` to it. Pass: nothing changes. --- PASS: TestParseV2Header (0.00s)",
    "proxy_pass http://127.0.0.1:8000; git push -u https://example.com/shop.git; postgres://app:<password>@db",
    'mysql -u app -p shop; mysql -p"$DB_PASSWORD"; mkdir -p build; ssh -p 2222 host; docker run -p 8080:80 mysql',
    "Hash each password with argon2id or PBKDF2-SHA256; the --password flag is optional; psql --no-password shop",
    "useGetUserByIdQuery, XMLHttpRequestV2Handler, parseISO8601DateTime, 550e8400-e29b-41d4-a716-446655440000",
  ];
  for (const text of texts) assertEquals(redact(text), text);
});

Deno.test("any text is redacted without a throw, and a mask never swallows the next paragraph", async () => {
  const fragment = fc.constantFrom(
    "password",
    "=",
    ":",
    "://",
    "@",
    '"',
    " ",
    "\n",
    "sk-",
    "Bearer ",
    "aB3dE6gH9j",
    "-----BEGIN PRIVATE KEY-----",
    "\ud83d",
  );
  await fc.assert(
    fc.property(fc.array(fragment, { maxLength: 30 }), (fragments) => {
      const once = redact(fragments.join(""));
      assertHolds(redact(`${once}\n\n.plain words`), "plain words");
    }),
    { seed: 7, numRuns: 1_000 },
  );
});
