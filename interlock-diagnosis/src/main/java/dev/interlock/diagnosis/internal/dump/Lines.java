package dev.interlock.diagnosis.internal.dump;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a log, in pieces of bounded length, since a JSON dump may be one line of any size. A
 * record of a JSON log, such as Docker's or journald's, is replaced by the lines of its message, a
 * row of CSV by its cells, and {@link Markup} is undone.
 */
final class Lines {
  static final long MAX_CHARACTERS = 4L << 30;

  private static final int MAX_PIECE = 1 << 20;
  private static final String DOCKER_FIELD = "log";
  private static final List<String> MESSAGE_FIELDS = List.of(DOCKER_FIELD, "MESSAGE", "message");

  private final Reader source;
  private final char[] buffer = new char[1 << 16];
  private final Deque<Piece> pending = new ArrayDeque<>();
  private final CsvCells csv = new CsvCells();
  private int start;
  private String text = "";
  private long total;

  /**
   * A line, or a part of a very long one.
   *
   * @param from where the part of the text that has yet to be read begins
   */
  record Piece(String text, int from, boolean endsLine) {}

  Lines(Reader source) {
    this.source = source;
  }

  @Nullable
  Piece next() throws IOException {
    while (pending.isEmpty()) {
      Piece piece = read();
      if (piece == null) {
        return null;
      }
      List<String> cells = csv.of(piece.text());
      for (int i = 0; i < cells.size(); i++) {
        if (!unwrap(cells.get(i))) {
          add(cells.get(i), piece.endsLine() || i < cells.size() - 1);
        }
      }
    }
    return pending.remove();
  }

  private void add(String line, boolean endsLine) {
    String plain = Markup.plain(line);
    int from = 0;
    for (int end = plain.indexOf('\n'); end >= 0; end = plain.indexOf('\n', from)) {
      pending.add(new Piece(plain.substring(from, end), 0, true));
      from = end + 1;
    }
    pending.add(new Piece(plain.substring(from), 0, endsLine));
  }

  void pushBack(Piece piece) {
    pending.addFirst(piece);
  }

  private @Nullable Piece read() throws IOException {
    int end = text.indexOf('\n', start);
    while (end < 0 && text.length() - start < MAX_PIECE && refill()) {
      end = text.indexOf('\n', start);
    }
    if (start == text.length()) {
      return null;
    }
    String line = text.substring(start, end < 0 ? text.length() : end);
    start = end < 0 ? text.length() : end + 1;
    return new Piece(line, 0, end >= 0 || line.length() < MAX_PIECE);
  }

  private boolean refill() throws IOException {
    int count = source.read(buffer);
    if (count < 0) {
      return false;
    }
    total += count;
    if (total > MAX_CHARACTERS) {
      throw new IOException("it is larger than 4 GiB; cut out the part with the dumps");
    }
    text = text.substring(start).concat(new String(buffer, 0, count).replace('\r', '\n'));
    start = 0;
    return true;
  }

  private boolean unwrap(String line) {
    int brace = line.startsWith("\uFEFF") ? 1 : 0;
    if (!line.startsWith("{", brace)
        || MESSAGE_FIELDS.stream().noneMatch(field -> line.contains('"' + field + '"'))) {
      return false;
    }
    Map<String, Object> entry;
    try {
      entry = JSON.std.mapFrom(line.substring(brace));
    } catch (IOException notOneRecord) {
      return false;
    }
    int before = pending.size();
    for (String field : MESSAGE_FIELDS) {
      if (entry.get(field) instanceof String message) {
        // Docker cuts a long line into records, of which only the last ends in a line feed.
        boolean whole =
            !field.equals(DOCKER_FIELD) || !entry.containsKey("stream") || message.endsWith("\n");
        for (Iterator<String> lines = message.lines().iterator(); lines.hasNext(); ) {
          add(lines.next(), lines.hasNext() || whole);
        }
        break;
      }
    }
    return pending.size() > before;
  }
}
