package dev.interlock.diagnosis.internal.dump;

import dev.interlock.diagnosis.internal.dump.Lines.Piece;
import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a text at every line feed and carriage return, and cuts a very long line into pieces. A
 * large dump repeats a few thousand frames, so an indented line that was seen lately is given as
 * the same object, which spares the readers from looking through it again.
 */
final class RawLines {
  private static final long MAX_CHARACTERS = 4L << 30;
  private static final int MAX_PIECE = 1 << 20;
  private static final int SLOTS = 1 << 15;
  private static final int MAX_KEPT_LENGTH = 256;

  private final Reader source;
  private final char[] buffer = new char[1 << 16];
  private final @Nullable Kept[] recent = new Kept[SLOTS];
  private int position;
  private int end;
  private long total;

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Kept(char[] characters, Piece piece) {}

  RawLines(Reader source) {
    this.source = source;
  }

  @Nullable
  Piece next() throws IOException {
    if (position == end && !refill()) {
      return null;
    }
    int from = position;
    int hash = passLine();
    return position < end ? line(from, position++, hash) : acrossRefills(from);
  }

  /** Goes to the end of the line or of the buffer, and returns a hash of what was passed. */
  private int passLine() {
    char[] text = buffer;
    int limit = end;
    int at = position;
    int hash = 0;
    for (; at < limit; at++) {
      char next = text[at];
      if (next <= '\r' && (next == '\n' || next == '\r')) {
        break;
      }
      hash = 31 * hash + next;
    }
    position = at;
    return hash;
  }

  private Piece line(int from, int to, int hash) {
    int slot = (hash ^ (hash >>> 15)) & (SLOTS - 1);
    Kept kept = recent[slot];
    if (kept != null
        && Arrays.equals(kept.characters, 0, kept.characters.length, buffer, from, to)) {
      return kept.piece;
    }
    String text = new String(buffer, from, to - from);
    Piece piece = new Piece(text, 0, true, Markup.isAbsentFrom(text));
    if (text.length() <= MAX_KEPT_LENGTH && Spacing.isIndented(text)) {
      recent[slot] = new Kept(Arrays.copyOfRange(buffer, from, to), piece);
    }
    return piece;
  }

  private Piece acrossRefills(int from) throws IOException {
    StringBuilder line = new StringBuilder().append(buffer, from, end - from);
    while (line.length() < MAX_PIECE && refill()) {
      int unusedHash = passLine();
      line.append(buffer, 0, position);
      if (position < end) {
        position++;
        return new Piece(line.toString(), 0, true);
      }
    }
    return new Piece(line.toString(), 0, line.length() < MAX_PIECE);
  }

  private boolean refill() throws IOException {
    position = 0;
    end = Math.max(0, source.read(buffer));
    total += end;
    if (total > MAX_CHARACTERS) {
      throw new IOException("it is larger than 4 GiB; cut out the part with the dumps");
    }
    return end > 0;
  }
}
