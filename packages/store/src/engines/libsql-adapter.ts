import type { SqliteDatabase, SqliteStatement } from "kysely";
import type Database from "libsql";

const MAX_STATEMENTS = 200;

/** Presents libsql as the database that Kysely expects, and prepares each statement once. */
export function adaptLibsql(database: Database.Database): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  return {
    get inTransaction() {
      return database.inTransaction;
    },
    close: () => database.close(),
    prepare(sql) {
      let statement = statements.get(sql);
      if (!statement) {
        if (statements.size >= MAX_STATEMENTS) statements.clear();
        // A transaction that starts as a reader fails at once, without waiting, if another process writes first.
        statement = adaptStatement(database.prepare(sql === "begin" ? "begin immediate" : sql));
        statements.set(sql, statement);
      }
      return statement;
    },
  };
}

function adaptStatement(statement: Database.Statement): SqliteStatement {
  return {
    reader: statement.reader,
    all: (parameters) => statement.all(bind(parameters)),
    run: (parameters) => statement.run(bind(parameters)),
    iterate: (parameters) => statement.iterate(bind(parameters)),
  };
}

/** libsql binds every number as a float. */
function bind(parameters: readonly unknown[]): unknown[] {
  return parameters.map((value) => (typeof value === "number" && Number.isSafeInteger(value) ? BigInt(value) : value));
}
