// Dropping what a database holds, through one of its clients.
import type { Invocation } from "../invocation.ts";
import { Options } from "../options.ts";
import { zoneOf } from "../places.ts";
import { STAR } from "../text.ts";
import type { Conditions, Rule, RuleContext } from "./rule.ts";

// An unclosed string or comment runs to the end, so no start is tried twice.
const NOT_CODE = /'[^']*(?:'|$)|--[^\n]*|\/\*[^]*?(?:\*\/|$)/g;
const DROPS =
  /^(?:drop (?:table|database|schema|keyspace|owned|measurement|catalog)\b|truncate [^(]|alter table .{1,200} drop (?:column|partition)\b|match \(\w+\) detach delete\b)/;

/** The texts that a client may run: its input and each argument, with or without an option before it. */
function scripts({ args, input }: Invocation): string[] {
  return [input, ...args.map((word) => word.replace(/^(?:--?[a-z-]+=|-[ceqQ](?=.))/, ""))];
}

function losesRows(sql: string): boolean {
  return sql.replace(NOT_CODE, " ").toLowerCase().split(";").some((text) => {
    const statement = text.replace(/\s+/g, " ").trim();
    const changesRows = /^(?:delete from|update \S+ set) /.test(statement);
    return DROPS.test(statement) ||
      (changesRows && (!/\bwhere\b/.test(statement) || / where (?:true|1 ?= ?1)$/.test(statement)));
  });
}

function usesScratchDatabase({ args, cwd }: Invocation, context: RuleContext): boolean {
  return args.includes(":memory:") ||
    zoneOf(args.find((word) => !word.startsWith("-")) ?? "", cwd, context) === "temporary";
}

const LOSING_SQL: Conditions = { when: (invocation) => scripts(invocation).some(losesRows) };

function flushes({ args, input }: Invocation): boolean {
  const options = new Options(args, "-h -p -a -n -u -s --user --pass --cacert --cert --key");
  // `redis-cli --scan | xargs redis-cli del` gets every key.
  if (/^(?:del|unlink)$/i.test(options.operands[0] ?? "") && options.operands.includes(STAR)) return true;
  return /^\s*flush(?:all|db)\b/im.test(options.operands[0] ?? input);
}

const saying = (pattern: RegExp): Conditions => ({ when: (call) => scripts(call).some((text) => pattern.test(text)) });

export const RULES: Rule[] = [
  {
    name: "sql-drop",
    decision: "ask",
    inContainers: true,
    harm: "drops or empties a table or a database, or changes every row",
    instead: "Count the rows first with a SELECT, or change only some of them, with a WHERE.",
    rows: [
      ["psql pgcli mysql mycli mysqlsh mariadb sqlcmd mssql-cli invoke-sqlcmd sqlplus usql cqlsh", "", LOSING_SQL],
      [
        "clickhouse clickhouse-client cockroach snowsql trino presto beeline spark-sql cypher-shell influx",
        "",
        LOSING_SQL,
      ],
      ["sqlite3 sqlite litecli duckdb sqlite-utils", "", {
        when: (call, context) => !usesScratchDatabase(call, context) && scripts(call).some(losesRows),
      }],
      ["wrangler", "d1 execute", LOSING_SQL],
      ["prisma supabase wp", "db execute|query", LOSING_SQL],
      ["turso", "db shell", LOSING_SQL],
      ["bq", "query", { ...LOSING_SQL, dryRun: "--dry_run" }],
      ["pscale", "shell|sql", LOSING_SQL],
      ["snow dolt databricks", "sql", LOSING_SQL],
      ["heroku", "pg:psql|psql", LOSING_SQL],
      ["railway", "connect", LOSING_SQL],
      ["fly flyctl", "postgres|pg|mpg connect", LOSING_SQL],
      ["gcloud", "sql connect, spanner databases execute-sql, spanner databases ddl update", LOSING_SQL],
      ["aws", "rds-data|redshift-data|athena execute-statement|start-query-execution", LOSING_SQL],
      [
        "manage.py django-admin rails artisan typeorm* drush console",
        "dbshell|db|dbconsole|query|sql:query|sqlq|*:run-sql|*:query:sql",
        LOSING_SQL,
      ],
    ],
  },
  {
    name: "drop-database",
    decision: "ask",
    inContainers: true,
    harm: "drops or empties a database",
    instead: "Make a second one beside it, or remove single entries.",
    rows: [
      ["dropdb pg_dropcluster", ""],
      ["pg_restore", "", { flags: "--clean -c", unless: "-l --list" }],
      ["mongorestore mongoimport", "", { flags: "--drop" }],
      ["mysqladmin mariadb-admin", "drop"],
      ["sqlite-utils", "drop-table"],
      ["mongo mongosh", "", saying(/\.drop(?:Database)?\(|\.(?:deleteMany|remove)\( ?(?:\{ ?\})? ?\)/)],
      ["redis-cli valkey-cli keydb-cli", "", { when: flushes }],
      ["influx influxdb3", "delete, bucket|org delete"],
      ["etcdctl", "del", { flags: "--prefix --from-key" }],
      ["nodetool", "truncate"],
      ["solr", "delete"],
    ],
  },
];
