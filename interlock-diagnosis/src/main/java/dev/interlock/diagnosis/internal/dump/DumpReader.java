package dev.interlock.diagnosis.internal.dump;

import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Finds the thread dumps in a text, whatever their format and whatever surrounds them. */
public final class DumpReader {
  private DumpReader() {}

  /**
   * Passes on each dump as soon as it ends, so that only one is in memory at a time.
   *
   * @throws IOException also if the text is beyond the limits of size
   */
  static void read(Reader text, Consumer<Dump> dumps) throws IOException {
    Lines lines = new Lines(text);
    Frames frames = new Frames();
    TextDumps plain = new TextDumps(frames, dumps);
    boolean continued = false;
    for (Lines.Piece piece = lines.next(); piece != null; piece = lines.next()) {
      int json = piece.bare() ? -1 : JsonDump.start(piece.text(), piece.from());
      if (json >= 0) {
        Dump dump = JsonDump.read(lines, piece, json, frames);
        if (dump != null) {
          plain.endDump();
          dumps.accept(dump);
        }
        continued = false;
      } else {
        if (!continued) {
          plain.line(piece.text().substring(piece.from()));
        }
        continued = !piece.endsLine();
      }
    }
    plain.endDump();
  }

  /** Returns the first dump of a text that a JVM has just written, in any format. */
  public static Snapshot first(String text) throws IOException {
    List<Dump> dumps = new ArrayList<>();
    read(new StringReader(text), dumps::add);
    return PlainDump.first(dumps);
  }
}
