package dev.interlock.diagnosis.internal.dump;

import dev.interlock.diagnosis.internal.Waits.Blocker;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's own report of deadlocks. Its verdict is not used, since it includes timed waits, but
 * its owners are: without {@code -l}, nothing else names the owner of a {@code ReentrantLock}.
 */
final class DeadlockSection {
  private static final Pattern WANTED =
      Pattern.compile("(?:\\(object|(ownable synchronizer)) (0x\\p{XDigit}++), \\(?a ([^)]++)\\)");
  private static final String HELD_BY = "which is held by \"";

  private final List<Edge> edges = new ArrayList<>();
  private boolean listsStacks;
  private @Nullable Blocker wanted;
  private ResourceType type = ResourceType.MONITOR;

  private record Edge(Blocker object, ResourceType type, String owner) {}

  /** Starts on the next of several deadlocks. */
  void nextDeadlock() {
    listsStacks = false;
  }

  /** Returns whether the edges of this deadlock are over, and its stacks follow. */
  boolean listsStacks() {
    return listsStacks;
  }

  void line(String line) {
    listsStacks |= line.contains("Java stack information");
    Matcher object = WANTED.matcher(line);
    if (object.find()) {
      wanted = DumpedThread.object(object.group(3), object.group(2));
      type = object.group(1) == null ? ResourceType.MONITOR : ResourceType.LOCK;
    }
    int owner = line.indexOf(HELD_BY) + HELD_BY.length();
    int end = line.lastIndexOf('"');
    if (wanted != null
        && line.contains(HELD_BY)
        && end >= owner
        && edges.size() < Assembly.MAX_THREADS) {
      edges.add(new Edge(wanted, type, line.substring(owner, end)));
      wanted = null;
    }
  }

  /** Gives each lock to its owner. Namesakes are told apart by what they wait for. */
  void applyTo(Assembly dump) {
    Map<String, Map<String, List<DumpedThread>>> namesakes = new HashMap<>();
    for (int i = 0; i < edges.size(); i++) {
      Edge edge = edges.get(i);
      List<DumpedThread> owners = dump.named(edge.owner);
      if (owners.size() > 1) {
        String next = edges.get((i + 1) % edges.size()).object.key();
        owners = namesakes
            .computeIfAbsent(edge.owner, name -> byBlocker(dump.named(name)))
            .getOrDefault(next, List.of());
      }
      if (owners.size() == 1) {
        owners.get(0).holds(edge.type, edge.object, null);
      }
    }
  }

  private static Map<String, List<DumpedThread>> byBlocker(List<DumpedThread> threads) {
    return threads.stream()
        .collect(
            Collectors.groupingBy(thread -> thread.blocker == null ? "" : thread.blocker.key()));
  }
}
