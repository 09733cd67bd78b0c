// Emptying an application's database through its framework or migration tool.
import type { Invocation } from "../invocation.ts";
import type { Conditions, Row, Rule } from "./rule.ts";

const TEST_DATABASE =
  /\b(?:RAILS|RACK|MIX|NODE|APP|FLASK)_ENV=["']?test|(?:--env|--environment| -e)[ =]\.?(?:env\.)?test/;

/** Several tasks may follow each other, so each counts wherever it stands. */
const tasks = (flags: string): Conditions => ({ flags });
/** For `--to 0` and `VERSION=0`. */
const TO_THE_START: Conditions = { when: ({ args }) => args.some((word) => /^(?:[\w-]+=)?0$/.test(word)) };

/** The test database is there to be emptied. */
function outsideTests(rows: Row[]): Row[] {
  return rows.map(([programs, subcommands, conditions]) => [programs, subcommands, {
    ...conditions,
    when: (invocation: Invocation, context) =>
      !TEST_DATABASE.test(invocation.source) && !invocation.args.includes("--help") &&
      (conditions?.when?.(invocation, context) ?? true),
  }]);
}

export const RULES: Rule[] = [
  {
    name: "reset-database",
    decision: "ask",
    inContainers: true,
    harm: "empties the application's database, or accepts the loss of data in it",
    instead: "Apply only the new migrations, or make a backup and let the user decide.",
    rows: outsideTests([
      ["prisma zenstack", "migrate reset"],
      ["prisma zenstack", "db push", { flags: "--accept-data-loss --force-reset" }],
      ["drizzle-kit", "push|push:*", { flags: "--force" }],
      ["astro", "db push", { flags: "--force-reset" }],
      ["atlas", "schema clean"],
      ["atlas", "schema apply", { flags: "--auto-approve" }],
      ["skeema", "push", { flags: "--allow-unsafe" }],
      ["convex", "import", { flags: "--replace --replace-all" }],
      ["strapi", "import|transfer", { flags: "--force" }],
      ["supabase", "db reset, migration down"],
      ["supabase", "stop", { flags: "--no-backup" }],
      [
        "rails rake hanami",
        "",
        tasks("db:drop db:drop:* db:reset db:reset:* db:purge db:purge:* db:truncate_all db:setup"),
      ],
      ["rails rake", "", tasks("db:schema:load db:structure:load db:migrate:reset db:seed:replant db:fixtures:load")],
      ["rails rake", "db:migrate", TO_THE_START],
      ["mix", "", tasks("ecto.drop ecto.reset ash.reset ash_postgres.drop")],
      ["mix", "ecto.rollback", { flags: "--all" }],
      ["artisan ace", "migrate:fresh|migrate:reset|migrate:refresh|db:wipe|db:truncate", { dryRun: "--pretend" }],
      ["ace mikro-orm", "migration:fresh|migration:reset|migration:refresh"],
      ["mikro-orm", "schema:drop|schema:fresh", { flags: "--run -r" }],
      ["console doctrine", "*:database:drop|*:schema:drop|*:schema-tool:drop|d:d:d|d:s:d", { unless: "--dump-sql" }],
      ["console", "*:fixtures:load|d:f:l", { unless: "--append" }],
      ["console", "*:schema:update|d:s:u", { flags: "--force -f" }],
      ["console", "*:migrations:migrate first|0"],
      ["spark", "migrate:refresh"],
      ["yii", "migrate/fresh, migrate/down all"],
      ["wp", "db reset|drop|clean, site empty"],
      ["drush", "sql:drop|sql-drop|site:install|site-install|si|sql:create"],
      ["manage.py django-admin django", "flush|reset_db|reset_schema, migrate * zero"],
      ["alembic", "downgrade base", { unless: "--sql" }],
      ["flask", "db downgrade base", { unless: "--sql" }],
      ["airflow", "db reset"],
      ["sequelize sequelize-cli", "db:drop|db:migrate:undo:all|db:seed:undo:all"],
      ["typeorm typeorm-*", "schema:drop|schema:sync"],
      ["knex kysely", "migrate:rollback, migrate rollback", { flags: "--all" }],
      ["db-migrate graphile-migrate", "reset|db:drop"],
      ["payload", "migrate:fresh|migrate:reset|migrate:refresh"],
      ["dotnet", "ef database drop, ef database update 0"],
      ["dotnet-ef", "database drop, database update 0"],
      ["sqlx diesel", "database|db drop|reset"],
      ["cargo", "sqlx database|db drop|reset, loco db reset|truncate"],
      ["diesel", "migration revert|redo", { flags: "--all -a" }],
      ["sea-orm-cli", "migrate fresh|reset|refresh"],
      ["goose", "reset, * * reset, down-to 0, * * down-to 0"],
      ["migrate", "drop", { hint: /migrate\S{0,16} (?:-|drop)/ }],
      ["migrate", "down", { when: ({ args }) => !/^\d+$/.test(args.at(-1) ?? "") }],
      ["dbmate soda buffalo", "drop|reset, pop|db drop|reset"],
      ["hasura", "migrate apply", { when: ({ args }) => /--down[ =]all/.test(args.join(" ")) }],
      ["flyway", "", tasks("clean")],
      ["liquibase", "drop-all|dropall"],
      ["mvn mvnw gradle gradlew", "", tasks("flyway:clean flywayclean *:flywayclean liquibase:dropall dropall")],
      // The usual names of package scripts that do one of the above.
      ["db:reset db:drop db:wipe db:nuke db:fresh", ""],
    ]),
  },
];
