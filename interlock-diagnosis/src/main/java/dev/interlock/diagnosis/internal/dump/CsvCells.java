package dev.interlock.diagnosis.internal.dump;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Undoes the quoting of a spreadsheet or a log viewer's export, with a row for each line of a dump
 * or one cell for all of it. It begins at a line of a dump whose quotes are doubled, and ends at
 * one that cannot be CSV, so that the rest of a log is left alone.
 */
final class CsvCells {
  private static final String SEPARATORS = ",;\t";
  private static final int UNKNOWN = -1;

  private @Nullable Row last;

  /**
   * The cells of one line.
   *
   * @param open whether the last cell goes on in the next line
   */
  private record Row(List<String> cells, boolean open, int separator) {}

  /** Returns whether the last line was CSV. If not, only a line with quotes can be. */
  boolean hasBegun() {
    return last != null;
  }

  /** Returns the cells of the next line, or the line itself if it is no CSV. */
  List<String> of(String line) {
    Row row = last == null ? null : split(line, last.open(), last.separator());
    if (row == null && line.contains("\"\"")) {
      row = firstRow(line.startsWith("\uFEFF") ? line.substring(1) : line);
    }
    last = row;
    return row == null ? List.of(line) : row.cells();
  }

  private static @Nullable Row firstRow(String line) {
    int quote = line.indexOf('"');
    Row row = split(line, false, quote > 0 ? separatorAt(line, quote - 1) : UNKNOWN);
    row = row != null ? row : split(line, true, UNKNOWN);
    return row != null && row.cells().stream().anyMatch(CsvCells::isOfADump) ? row : null;
  }

  /** A thread's heading, its name in the report of a deadlock, or a key of JSON. */
  private static boolean isOfADump(String cell) {
    return cell.lastIndexOf("\":") > cell.indexOf('"') || Heading.read(cell) != null;
  }

  /** Returns null if a quote stands where CSV has none. */
  private static @Nullable Row split(String line, boolean continued, int knownSeparator) {
    List<String> cells = new ArrayList<>();
    StringBuilder cell = new StringBuilder();
    boolean open = continued;
    int separator = knownSeparator;
    int at = 0;
    while (at < line.length()) {
      char next = line.charAt(at++);
      if (!open && next == separator) {
        cells.add(cell.toString());
        cell.setLength(0);
      } else if (next != '"') {
        cell.append(next);
      } else if (!open) {
        if (!cell.isEmpty()) {
          return null;
        }
        open = true;
      } else if (line.startsWith("\"", at)) {
        cell.append('"');
        at++;
      } else {
        open = false;
        separator = at < line.length() ? separatorAt(line, at) : separator;
        if (at < line.length() && separator == UNKNOWN) {
          return null;
        }
      }
    }
    cells.add(cell.toString());
    return new Row(cells, open, separator);
  }

  private static int separatorAt(String line, int at) {
    return SEPARATORS.indexOf(line.charAt(at)) < 0 ? UNKNOWN : line.charAt(at);
  }
}
