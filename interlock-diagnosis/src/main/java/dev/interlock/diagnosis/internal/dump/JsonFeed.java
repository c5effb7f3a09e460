package dev.interlock.diagnosis.internal.dump;

import java.io.IOException;
import java.io.Reader;
import java.util.StringTokenizer;

/**
 * The text of a JSON dump inside a log: each line loses as many words as stood before the first.
 */
final class JsonFeed extends Reader {
  private final Lines lines;
  private final int prefixWords;
  private String opening;
  private String line;
  private String text;
  private int position;
  private boolean endsLine;

  JsonFeed(Lines lines, Lines.Piece first, int start, String opening) {
    this.lines = lines;
    String before = first.text().substring(first.from(), start).replace("\uFEFF", "");
    int brace = before.indexOf('{');
    prefixWords = new StringTokenizer(
            brace < 0 ? before : before.substring(0, brace).replaceFirst("\\[\\s*+$", ""))
        .countTokens();
    this.opening = opening;
    line = first.text();
    text = Spacing.inJson(line);
    position = start;
    endsLine = first.endsLine();
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    if (!opening.isEmpty()) {
      int count = Math.min(length, opening.length());
      opening.getChars(0, count, into, offset);
      opening = opening.substring(count);
      return count;
    }
    while (position == text.length()) {
      Lines.Piece piece = lines.next();
      if (piece == null) {
        return -1;
      }
      line = piece.text();
      text = Spacing.inJson(line);
      position = endsLine ? afterPrefix(text) : 0;
      endsLine = piece.endsLine();
    }
    int count = Math.min(length, text.length() - position);
    text.getChars(position, position + count, into, offset);
    position += count;
    return count;
  }

  private int afterPrefix(String piece) {
    int at = 0;
    for (int word = 0; word < prefixWords; word++) {
      while (at < piece.length() && Character.isWhitespace(piece.charAt(at))) {
        at++;
      }
      while (at < piece.length() && !Character.isWhitespace(piece.charAt(at))) {
        at++;
      }
    }
    return at;
  }

  /** Returns the rest of the line to the log: another dump may follow on it. */
  void giveBack(int unread) {
    // The parser holds no more than its last read, which came from this piece.
    lines.pushBack(new Lines.Piece(line, Math.max(0, position - unread), endsLine));
  }

  @Override
  public void close() {
    // The log goes on.
  }
}
