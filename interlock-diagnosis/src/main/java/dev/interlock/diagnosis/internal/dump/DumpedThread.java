package dev.interlock.diagnosis.internal.dump;

import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.diagnosis.internal.Waits.Blocker;
import dev.interlock.diagnosis.internal.snapshot.Hold;
import dev.interlock.diagnosis.internal.snapshot.Mode;
import dev.interlock.diagnosis.internal.snapshot.Resource;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.finding.Location;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a dump says of one thread, before the gaps that its format leaves are filled. */
final class DumpedThread {
  private static final int MAX_ENTRIES = 4096;

  String name = "";

  /** The JVM's id; zero if the dump gives none. */
  long id;

  /** Tells the thread from the others of its dump, and is the same in the next one. */
  String identity = "";

  /** The rest of its first line, where old dumps give the only hint of its state. */
  String heading = "";

  String cpuTime = "";
  boolean surelyJava;
  Thread.@Nullable State state;
  List<Location> stack = new ArrayList<>();

  /** Innermost first. */
  final List<Hold> holds = new ArrayList<>(0);

  @Nullable
  Blocker blocker;

  boolean entering;
  long ownerId;

  @Nullable
  String ownerName;

  @Nullable
  String awaitedClass;

  /** Returns an object that is written as {@code class@hash}. */
  static Blocker object(String text) {
    int at = text.lastIndexOf('@');
    return object(text.substring(0, Math.max(at, 0)), text.substring(at + 1));
  }

  /** Returns an object under a key that every spelling of it shares. */
  static Blocker object(String className, String number) {
    int digits = number.startsWith("0x") ? 2 : 0;
    while (digits < number.length() - 1 && number.charAt(digits) == '0') {
      digits++;
    }
    String dotted = className.replace('/', '.');
    int detail = dotted.indexOf(" for ");
    String plain = detail < 0 ? dotted : dotted.substring(0, detail);
    return new Blocker(
        dotted.substring(detail < 0 ? 0 : detail + " for ".length()),
        plain + "@" + number.substring(digits));
  }

  void stateNamed(String text) {
    for (Thread.State known : Thread.State.values()) {
      if (known.name().equals(text)) {
        state = known;
      }
    }
  }

  void frame(Location frame) {
    if (stack.size() < MAX_ENTRIES) {
      stack.add(frame);
    }
  }

  void stoppedAt(Blocker object, boolean toEnter) {
    if (blocker == null) {
      blocker = object;
      entering = toEnter;
    }
  }

  void holds(ResourceType type, Blocker object, @Nullable Location site) {
    // A pool's worker "locks" itself for as long as it runs a task.
    if (holds.size() < MAX_ENTRIES && !object.className().endsWith("ThreadPoolExecutor$Worker")) {
      holds.add(
          new Hold(Resource.of(type, object.className(), object.key()), Mode.EXCLUSIVE, site));
    }
  }

  /** Returns the state that the dump gives, or else the one that the stack implies. */
  Thread.State settledState() {
    if (state != null && state != Thread.State.NEW && state != Thread.State.TERMINATED) {
      return state;
    }
    List<Location> call = Stacks.call(stack);
    boolean parked =
        Stacks.has(call, "LockSupport", "park") || Stacks.has(call, "VirtualThread", "park");
    if (heading.contains("waiting for monitor entry") || (entering && !parked)) {
      return Thread.State.BLOCKED;
    }
    if (Stacks.has(call, "Thread", "sleep")
        || Stacks.has(call, "", "parkNanos")
        || Stacks.has(call, "", "parkUntil")) {
      return Thread.State.TIMED_WAITING;
    }
    if (Stacks.isInObjectWait(stack)) {
      // Only wait() without a limit passes through a second method of that name.
      long waits = call.stream().filter(frame -> frame.method().equals("wait")).count();
      return waits > 1 ? Thread.State.WAITING : Thread.State.TIMED_WAITING;
    }
    return parked ? Thread.State.WAITING : Thread.State.RUNNABLE;
  }

  /** Some JVMs do not say what {@code wait} is called on: it is the innermost monitor. */
  @Nullable
  Blocker settledBlocker() {
    if (blocker == null && Stacks.isInObjectWait(stack)) {
      return holds.stream()
          .map(Hold::resource)
          .filter(held -> held.type() == ResourceType.MONITOR)
          .map(held -> object(held.key()))
          .findFirst()
          .orElse(null);
    }
    return blocker;
  }

  /** JDK 8 and 11 show a wait for a class as a runnable thread "in Object.wait()". */
  @Nullable
  String settledClass() {
    boolean unnamed = state == Thread.State.RUNNABLE
        && heading.contains("in Object.wait()")
        && !stack.isEmpty()
        && !Stacks.isInObjectWait(stack);
    return awaitedClass == null && unnamed ? "a class used by " + Stacks.site(stack) : awaitedClass;
  }
}
