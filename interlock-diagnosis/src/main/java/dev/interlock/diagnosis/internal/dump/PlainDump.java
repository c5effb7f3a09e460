package dev.interlock.diagnosis.internal.dump;

import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;

/** Reads a text dump straight from a JVM. It needs no JSON library, which the probe lacks. */
public final class PlainDump {
  private PlainDump() {}

  /** Returns the dump that the text holds. */
  public static Snapshot read(Reader text) throws IOException {
    List<Dump> dumps = new ArrayList<>();
    TextDumps reader = new TextDumps(new Frames(), dumps::add);
    BufferedReader lines = new BufferedReader(text);
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      reader.line(line);
    }
    reader.endDump();
    return first(dumps);
  }

  static Snapshot first(List<Dump> dumps) throws IOException {
    if (dumps.isEmpty()) {
      throw new IOException("the JVM's answer holds no thread dump");
    }
    return dumps.get(0).snapshot();
  }
}
