package dev.interlock.diagnosis.internal.dump;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a log, in pieces of bounded length, since a JSON dump may be one line of any size. A
 * record of a JSON log, such as Docker's or journald's, is replaced by the lines of its message,
 * and a terminal's colours are dropped.
 */
final class Lines {
  static final long MAX_CHARACTERS = 4L << 30;

  private static final int MAX_PIECE = 1 << 20;
  private static final String DOCKER_FIELD = "log";
  private static final List<String> MESSAGE_FIELDS = List.of(DOCKER_FIELD, "MESSAGE", "message");
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]*+[mK]");

  private final Reader source;
  private final char[] buffer = new char[1 << 16];
  private final Deque<Piece> pending = new ArrayDeque<>();
  private int start;
  private String text = "";
  private long total;

  /** A line, or a part of a very long one. */
  record Piece(String text, boolean endsLine) {}

  Lines(Reader source) {
    this.source = source;
  }

  @Nullable
  Piece next() throws IOException {
    Piece piece = pending.poll();
    if (piece == null) {
      piece = read();
      piece = piece != null && unwrap(piece.text()) ? pending.remove() : piece;
    }
    return piece == null || piece.text().indexOf('\u001b') < 0
        ? piece
        : new Piece(COLOUR.matcher(piece.text()).replaceAll(""), piece.endsLine());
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
    return new Piece(line, end >= 0 || line.length() < MAX_PIECE);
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
    for (String field : MESSAGE_FIELDS) {
      if (entry.get(field) instanceof String message) {
        // Docker cuts a long line into records, of which only the last ends in a line feed.
        boolean whole =
            !field.equals(DOCKER_FIELD) || !entry.containsKey("stream") || message.endsWith("\n");
        for (Iterator<String> lines = message.lines().iterator(); lines.hasNext(); ) {
          pending.add(new Piece(lines.next(), lines.hasNext() || whole));
        }
        break;
      }
    }
    return !pending.isEmpty();
  }
}
