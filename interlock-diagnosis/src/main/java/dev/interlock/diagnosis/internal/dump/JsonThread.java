package dev.interlock.diagnosis.internal.dump;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.interlock.diagnosis.internal.Waits.Blocker;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.finding.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads one thread of a JSON dump. The keys of {@code jcmd} and of Spring Boot do not overlap. */
final class JsonThread {
  private final JsonParser parser;
  private final Frames frames;

  JsonThread(JsonParser parser, Frames frames) {
    this.parser = parser;
    this.frames = frames;
  }

  /** Reads the object at whose start the parser stands. */
  DumpedThread read() throws IOException {
    DumpedThread thread = new DumpedThread();
    List<Map<?, ?>> monitors = new ArrayList<>();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      if (parser.nextToken() != JsonToken.VALUE_NULL) {
        field(thread, key, monitors);
      }
    }
    monitors.forEach(monitor -> addMonitors(thread, monitor));
    return thread;
  }

  private void field(DumpedThread thread, String key, List<Map<?, ?>> monitors) throws IOException {
    switch (key) {
      case "name", "threadName" -> thread.name = text();
      case "tid", "threadId" -> thread.id = Heading.number(text());
      case "state", "threadState" -> thread.stateNamed(text());
      case "blockedOn", "waitingOn", "lockName" ->
        thread.stoppedAt(DumpedThread.object(text()), key.equals("blockedOn"));
      case "lockOwnerId" -> thread.ownerId = Heading.number(text());
      case "lockOwnerName" -> thread.ownerName = text();
      case "parkBlocker" -> objects().forEach(blocker -> parkedOn(thread, blocker));
      case "monitorsOwned", "lockedMonitors" -> monitors.addAll(objects());
      case "lockedSynchronizers" ->
        objects().forEach(lock -> thread.holds(ResourceType.LOCK, lockInfo(lock), null));
      case "stack", "stackTrace" -> readStack(thread);
      default -> parser.skipChildren();
    }
  }

  private static void parkedOn(DumpedThread thread, Map<?, ?> blocker) {
    thread.stoppedAt(DumpedThread.object(String.valueOf(blocker.get("object"))), false);
    if (blocker.get("owner") != null) {
      thread.ownerId = Heading.number(String.valueOf(blocker.get("owner")));
    }
  }

  private static void addMonitors(DumpedThread thread, Map<?, ?> entry) {
    Object depth = entry.containsKey("depth") ? entry.get("depth") : entry.get("lockedStackDepth");
    Location site = depth instanceof Integer at && at >= 0 && at < thread.stack.size()
        ? thread.stack.get(at)
        : null;
    if (entry.get("locks") instanceof List<?> locks) {
      for (Object lock : locks) {
        if (lock instanceof String text) {
          thread.holds(ResourceType.MONITOR, DumpedThread.object(text), site);
        }
      }
    } else {
      thread.holds(ResourceType.MONITOR, lockInfo(entry), site);
    }
  }

  private static Blocker lockInfo(Map<?, ?> lock) {
    int hash = lock.get("identityHashCode") instanceof Number number ? number.intValue() : 0;
    return DumpedThread.object(String.valueOf(lock.get("className")), Integer.toHexString(hash));
  }

  private void readStack(DumpedThread thread) throws IOException {
    if (!parser.hasToken(JsonToken.START_ARRAY)) {
      parser.skipChildren();
      return;
    }
    thread.surelyJava = true;
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      Location frame =
          parser.hasToken(JsonToken.START_OBJECT) ? frameObject() : frames.parse(text());
      if (frame != null) {
        thread.frame(frame);
      }
    }
  }

  /** Frames are most of a dump, so they are read without a map for each. */
  private Location frameObject() throws IOException {
    String className = "";
    String method = "";
    String file = null;
    int line = 0;
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      boolean present = parser.nextToken() != JsonToken.VALUE_NULL;
      switch (key) {
        case "className" -> className = text();
        case "methodName" -> method = text();
        case "fileName" -> file = present ? text() : null;
        case "lineNumber" -> line = parser.getValueAsInt();
        default -> {}
      }
      parser.skipChildren();
    }
    return frames.share(new Location(className, method, file, line));
  }

  private String text() throws IOException {
    String text = parser.getValueAsString("");
    parser.skipChildren();
    return text;
  }

  /** Returns the objects of an array, or a lone object. */
  private List<Map<?, ?>> objects() throws IOException {
    Object value = JSON.std.anyFrom(parser);
    List<Map<?, ?>> objects = new ArrayList<>();
    for (Object element :
        value instanceof List<?> list ? list : List.of(value == null ? "" : value)) {
      if (element instanceof Map<?, ?> object) {
        objects.add(object);
      }
    }
    return objects;
  }
}
