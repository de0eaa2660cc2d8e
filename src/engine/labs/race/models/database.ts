import { type Datum, evaluate, datumOf, isTrue } from '../program';

export type Row = Readonly<Record<string, Datum>>;

/** A model of a SQL database with one row, a replica and a binlog. Each statement commits at once. */
export interface Database {
  readonly row: Row;
  /** The client that has selected the row FOR UPDATE, until it commits or its connection closes. */
  readonly lockedBy: string | null;
  readonly replica: Row | null;
  /** Changes that the replica has yet to apply. */
  readonly unapplied: readonly Row[];
  /** Changes that a listener has yet to acknowledge. It reads the replica's binlog, if there is a replica. */
  readonly binlog: readonly Row[] | null;
}

/** Null means that the client has to wait. */
export type Answer = { database: Database; value: Datum } | null;

const SELECT = /^SELECT (\w+) FROM item( FOR UPDATE)?$/;
const UPDATE = /^UPDATE item SET (.+?)(?: WHERE (.+))?$/;

function published(database: Database, row: Row): Database {
  return { ...database, binlog: database.binlog && [...database.binlog, row] };
}

function update(database: Database, changes: string, condition?: string): Answer {
  if (condition !== undefined) {
    const [column, operator, value] = condition.split(' ');
    const comparison = `${database.row[column]} ${operator === '=' ? '==' : operator} ${value}`;
    if (!isTrue(evaluate(comparison, {}))) return { database, value: 0 };
  }
  const row = { ...database.row };
  for (const [column, value] of changes.split(', ').map((change) => change.split(' = '))) {
    row[column] = datumOf(value);
  }
  const changed = { ...database, row };
  return {
    database: database.replica
      ? { ...changed, unapplied: [...database.unapplied, row] }
      : published(changed, row),
    value: 1,
  };
}

export function askPrimary(database: Database, client: string, sql: string): Answer {
  if (sql === 'COMMIT') return { database: disconnected(database, client), value: 'OK' };
  const [, column, forUpdate] = SELECT.exec(sql) ?? [];
  if (column !== undefined && forUpdate === undefined) return { database, value: database.row[column] };
  if (database.lockedBy !== null && database.lockedBy !== client) return null;
  if (column !== undefined)
    return { database: { ...database, lockedBy: client }, value: database.row[column] };
  const [, changes, condition] = UPDATE.exec(sql)!;
  return update(database, changes, condition);
}

/** A SELECT, or APPLY for the next change. */
export function askReplica(database: Database, sql: string): Answer {
  const [, column] = SELECT.exec(sql) ?? [];
  if (column !== undefined) return { database, value: database.replica![column] };
  const [next, ...unapplied] = database.unapplied;
  if (next === undefined) return null;
  return { database: published({ ...database, replica: next, unapplied }, next), value: 'OK' };
}

/** NEXT gives the same change again and again, until ACK. */
export function askBinlog(database: Database, request: string): Answer {
  const [next, ...binlog] = database.binlog!;
  if (next === undefined) return null;
  if (request === 'ACK') return { database: { ...database, binlog }, value: 'OK' };
  return { database, value: Object.entries(next).flat().join(' ') };
}

export function disconnected(database: Database, client: string): Database {
  return database.lockedBy === client ? { ...database, lockedBy: null } : database;
}
