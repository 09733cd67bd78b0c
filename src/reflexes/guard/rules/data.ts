// Dropping what a database holds.
import { Options } from "../options.ts";
import { zoneOf } from "../places.ts";
import type { Step } from "../step.ts";
import type { Rule, Surroundings } from "./rule.ts";

// An unclosed string or comment runs to the end, so no start is tried twice.
const NOT_CODE = /'[^']*(?:'|$)|--[^\n]*|\/\*[^]*?(?:\*\/|$)/g;
const DROPS = /^(?:drop (?:table|database|schema|keyspace|owned)\b|truncate [^(]|alter table .{1,200} drop column\b)/;
const TASKS =
  /^(?:db:(?:drop|reset|wipe|purge|truncate_all|schema:load|migrate:reset)(?::all)?|migrate:(?:fresh|reset|refresh)|doctrine:(?:database|schema):drop|schema:drop|ecto\.(?:drop|reset)|flush|reset_db)$/;

/** The texts that a client may run: its input and each argument, with or without an option before it. */
function scripts({ args, input }: Step): string[] {
  return [input, ...args.map((word) => word.replace(/^(?:--[a-z]+=|-[ceqQ](?=.))/, ""))];
}

function losesRows(sql: string): boolean {
  return sql.replace(NOT_CODE, " ").toLowerCase().split(";").some((text) => {
    const statement = text.replace(/\s+/g, " ").trim();
    const changesRows = /^(?:delete from|update \S+ set) /.test(statement);
    return DROPS.test(statement) ||
      (changesRows && (!/\bwhere\b/.test(statement) || / where (?:true|1 ?= ?1)$/.test(statement)));
  });
}

function usesScratchDatabase({ program, args, cwd }: Step, around: Surroundings): boolean {
  if (args.includes(":memory:")) return true;
  const file = args.find((word) => !word.startsWith("-")) ?? "";
  return (program.startsWith("sqlite") || program === "duckdb") && zoneOf(file, cwd, around) === "temporary";
}

function resetsByTask({ program, args }: Step): boolean {
  const { operands } = new Options(args);
  if (program.startsWith("python") && !operands[0]?.endsWith("manage.py")) return false;
  if (program === "php" && !/(?:artisan|console)$/.test(operands[0] ?? "")) return false;
  const words = operands.join(" ");
  return operands.some((word) => TASKS.test(word)) || /^(?:(?:migrate|db) reset|downgrade base)\b/.test(words) ||
    args.includes("--force-reset") || (program === "flyway" && operands.includes("clean"));
}

const BACK_UP = "Look first with `psql -c 'SELECT count(*) FROM users'`, or delete only some rows, with a WHERE.";

export const DATA_RULES: Rule[] = [
  {
    name: "sql-drop",
    decision: "ask",
    programs: "psql pgcli mysql mariadb sqlite3 sqlite duckdb sqlcmd clickhouse-client cqlsh cockroach snowsql",
    inContainers: true,
    harm: "drops or empties a table or a database, or changes every row",
    instead: BACK_UP,
    applies: (step, around) => !usesScratchDatabase(step, around) && scripts(step).some(losesRows),
  },
  {
    name: "drop-database",
    decision: "ask",
    programs: "dropdb pg_restore mysqladmin mongo mongosh redis-cli valkey-cli",
    inContainers: true,
    harm: "drops or empties a database",
    instead: "Make a second one beside it, as in `createdb app_scratch`, or remove single entries.",
    applies(step) {
      const { program, args, input } = step;
      if (program === "dropdb") return !args.includes("--help");
      if (program === "pg_restore") return args.includes("--clean") || args.includes("-c");
      if (program === "mysqladmin") return args.includes("drop");
      if (program.startsWith("mongo")) {
        return scripts(step).some((text) =>
          /\.drop(?:Database)?\(|\.(?:deleteMany|remove)\( ?(?:\{ ?\})? ?\)/.test(text)
        );
      }
      const [verb = input.trim()] = new Options(args, "-h -p -a -n -u -s --user --pass --cacert --cert --key").operands;
      return /^flush(?:all|db)\b/i.test(verb);
    },
  },
  {
    name: "reset-database",
    decision: "ask",
    programs:
      "prisma supabase rails rake mix artisan php python python3 manage.py django-admin sequelize typeorm flyway alembic",
    inContainers: true,
    harm: "empties the application's database",
    instead: "Apply only the new migrations, as in `rails db:migrate`.",
    applies: (step) => resetsByTask(step) && !/\b(?:RAILS|MIX|NODE|APP)_ENV=test\b/.test(step.source),
  },
];
