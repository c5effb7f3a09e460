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

  private static final String DOCKER_FIELD = "log";
  private static final List<String> MESSAGE_FIELDS = List.of(DOCKER_FIELD, "MESSAGE", "message");

  private final RawLines source;
  private final Deque<Piece> pending = new ArrayDeque<>();
  private final CsvCells csv = new CsvCells();

  /**
   * A line, or a part of a very long one.
   *
   * @param from where the part of the text that has yet to be read begins
   * @param bare whether it is known to be a whole line with no markup and no quotes
   */
  record Piece(String text, int from, boolean endsLine, boolean bare) {
    Piece(String text, int from, boolean endsLine) {
      this(text, from, endsLine, false);
    }
  }

  Lines(Reader source) {
    this.source = new RawLines(source);
  }

  @Nullable
  Piece next() throws IOException {
    while (pending.isEmpty()) {
      Piece piece = source.next();
      if (piece == null) {
        return null;
      }
      if (piece.bare() && !csv.hasBegun()) {
        return piece;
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

  private boolean unwrap(String line) {
    int brace = line.startsWith("\uFEFF") ? 1 : 0;
    if (!line.startsWith("{", brace)
        || MESSAGE_FIELDS.stream().noneMatch(field -> line.contains('"' + field + '"'))) {
      return false;
    }
    Map<String, Object> entry;
    try {
      entry = JSON.std.mapFrom(Spacing.inJson(line.substring(brace)));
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
