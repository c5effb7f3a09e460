package dev.interlock.examples.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.sqlite.SQLiteConfig;

/** All the SQL. It is for one thread at a time, and each change is on disk when it returns. */
public final class Database implements AutoCloseable {
  private static final int FORMAT = 1;

  private final Connection connection;

  private Database(Connection connection) {
    this.connection = connection;
  }

  /** Opens or creates a file, and locks it: two processes on one file would repeat timestamps. */
  public static Database open(Path file) throws IOException {
    try {
      return connect(file.toAbsolutePath().toUri().toASCIIString());
    } catch (SQLException failure) {
      throw new IOException("cannot open " + file + ": " + failure.getMessage(), failure);
    }
  }

  /** Creates a database that lasts until it is closed, for tests. */
  public static Database inMemory() throws SQLException {
    return connect(":memory:");
  }

  private static Database connect(String location) throws SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.setLockingMode(SQLiteConfig.LockingMode.EXCLUSIVE);
    config.setBusyTimeout(0);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    Database database = new Database(config.createConnection("jdbc:sqlite:" + location));
    try {
      database.prepare();
      return database;
    } catch (SQLException failure) {
      database.close();
      throw failure;
    }
  }

  private void prepare() throws SQLException {
    int format = execute("PRAGMA user_version", row -> row.getInt(1)).get(0);
    if (format != 0 && format != FORMAT) {
      throw new SQLException("its format is " + format + ", not " + FORMAT);
    }
    for (String sql : List.of(
        "PRAGMA journal_mode = WAL",
        "PRAGMA user_version = " + FORMAT,
        "CREATE TABLE IF NOT EXISTS state (name TEXT PRIMARY KEY, value INTEGER)",
        "CREATE TABLE IF NOT EXISTS notes (timestamp INTEGER PRIMARY KEY, tenant, parent, text)")) {
      execute(sql, row -> 0);
    }
  }

  Optional<Long> get(String name) {
    return query("SELECT value FROM state WHERE name = ?", row -> row.getLong(1), name).stream()
        .findAny();
  }

  void set(String name, long value) {
    query("REPLACE INTO state VALUES (?, ?)", row -> 0, name, value);
  }

  void insert(Note note) {
    query(
        "INSERT INTO notes VALUES (?, ?, ?, ?)",
        row -> 0,
        note.timestamp(),
        note.tenant(),
        note.parent(),
        note.text());
  }

  Optional<Note> note(long timestamp) {
    return query("SELECT * FROM notes WHERE timestamp = ?", Database::toNote, timestamp).stream()
        .findAny();
  }

  List<Note> notes() {
    return query("SELECT * FROM notes ORDER BY timestamp", Database::toNote);
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException failure) {
      throw new UncheckedIOException(new IOException(failure));
    }
  }

  private static Note toNote(ResultSet row) throws SQLException {
    return new Note(row.getLong(1), row.getString(2), row.getLong(3), row.getString(4));
  }

  private <T> List<T> query(String sql, RowReader<T> reader, Object... arguments) {
    try {
      return execute(sql, reader, arguments);
    } catch (SQLException failure) {
      throw new UncheckedIOException(new IOException(failure));
    }
  }

  private <T> List<T> execute(String sql, RowReader<T> reader, Object... arguments)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < arguments.length; i++) {
        statement.setObject(i + 1, arguments[i]);
      }
      List<T> rows = new ArrayList<>();
      if (statement.execute()) {
        ResultSet result = statement.getResultSet();
        while (result.next()) {
          rows.add(reader.read(result));
        }
      }
      return rows;
    }
  }

  private interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }
}
