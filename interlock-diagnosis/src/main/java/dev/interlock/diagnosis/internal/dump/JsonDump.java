package dev.interlock.diagnosis.internal.dump;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import java.io.IOException;
import java.io.Writer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a JSON dump, {@code jcmd}'s or Spring Boot's, from the key that holds its threads to the
 * end of that key's value. It streams, so a dump that is cut short yields the threads before the
 * cut.
 */
final class JsonDump {
  private static final JsonFactory FACTORY = new JsonFactory();

  /** Spring Boot 1 gives a bare array, which shows only in the first key of its first thread. */
  private static final Pattern START = Pattern.compile(
      "\"thread(?:s|Containers)\"\\s*+:\\s*+(?:\\[|$)|\"threadName\"\\s*+:\\s*+\"(?:[^\"\\\\]|\\\\.){0,512}+\",\\s*+(?:\"threadId\"|$)");

  private JsonDump() {}

  /** Returns where in a line a JSON dump begins, or -1. */
  static int start(String line, int from) {
    int first = line.indexOf("\"thread", from);
    if (first < 0) {
      return -1;
    }
    Matcher key = START.matcher(line);
    return key.find(first) ? key.start() : -1;
  }

  /** Reads on from {@code start} in {@code piece}; returns null if it was no dump after all. */
  static @Nullable Dump read(Lines lines, Lines.Piece piece, int start, Frames frames)
      throws IOException {
    String opening = piece.text().startsWith("\"threadName", start) ? "{\"threads\":[{" : "{";
    boolean atomic = !piece.text().startsWith("\"threadContainers", start);
    JsonFeed feed = new JsonFeed(lines, piece, start, opening);
    Assembly dump = new Assembly(frames);
    boolean cutShort = false;
    try (JsonParser parser = FACTORY.createParser(feed)) {
      try {
        readThreads(parser, new JsonThread(parser, frames), dump);
      } catch (JsonProcessingException broken) {
        cutShort = true;
      }
      feed.giveBack(Math.max(0, parser.releaseBuffered(Writer.nullWriter())));
    }
    Snapshot snapshot = dump.build();
    return snapshot == null
        ? null
        : new Dump(snapshot, atomic, cutShort, atomic || dump.givesStates(), false);
  }

  private static void readThreads(JsonParser parser, JsonThread reader, Assembly dump)
      throws IOException {
    for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
      if (token == JsonToken.START_ARRAY && "threads".equals(parser.currentName())) {
        while (parser.nextToken() == JsonToken.START_OBJECT) {
          DumpedThread thread = reader.read();
          if (thread.surelyJava) {
            dump.add(thread);
          }
        }
      }
      if (parser.hasToken(JsonToken.END_ARRAY)
          && parser.getParsingContext().getNestingDepth() == 1) {
        return;
      }
    }
  }
}
