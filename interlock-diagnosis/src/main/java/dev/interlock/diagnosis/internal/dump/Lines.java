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
 * record of a JSON log, such as Docker's or journald's, is replaced by the lines of its message.
 */
final class Lines {
  static final long MAX_CHARACTERS = 4L << 30;

  private static final int MAX_PIECE = 1 << 20;
  private static final String DOCKER_FIELD = "log";
  private static final List<String> MESSAGE_FIELDS = List.of(DOCKER_FIELD, "MESSAGE", "message");

  private final Reader source;
  private final char[] buffer = new char[MAX_PIECE];
  private final Deque<Piece> pending = new ArrayDeque<>();
  private int start;
  private int end;
  private long total;

  /** A line, or a part of a very long one. */
  record Piece(String text, boolean endsLine) {}

  Lines(Reader source) {
    this.source = source;
  }

  @Nullable
  Piece next() throws IOException {
    if (!pending.isEmpty()) {
      return pending.remove();
    }
    Piece piece = read();
    return piece != null && unwrap(piece.text) ? pending.remove() : piece;
  }

  void pushBack(Piece piece) {
    pending.addFirst(piece);
  }

  private @Nullable Piece read() throws IOException {
    for (int at = start; ; at++) {
      if (at == end) {
        int length = end - start;
        if (length == MAX_PIECE || !refill()) {
          return length == 0 ? null : take(end, end, length < MAX_PIECE);
        }
        at = start + length;
      }
      if (buffer[at] == '\n' || buffer[at] == '\r') {
        return take(at, at + 1, true);
      }
    }
  }

  private Piece take(int until, int resumeAt, boolean endsLine) {
    Piece piece = new Piece(new String(buffer, start, until - start), endsLine);
    start = resumeAt;
    return piece;
  }

  private boolean refill() throws IOException {
    if (end == buffer.length) {
      System.arraycopy(buffer, start, buffer, 0, end - start);
      end -= start;
      start = 0;
    }
    int count = source.read(buffer, end, buffer.length - end);
    if (count < 0) {
      return false;
    }
    end += count;
    total += count;
    if (total > MAX_CHARACTERS) {
      throw new IOException("it is larger than 4 GiB; cut out the part with the dumps");
    }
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
