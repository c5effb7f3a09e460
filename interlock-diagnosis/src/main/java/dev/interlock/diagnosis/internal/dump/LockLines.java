package dev.interlock.diagnosis.internal.dump;

import dev.interlock.diagnosis.internal.Waits.Blocker;
import dev.interlock.diagnosis.internal.snapshot.ResourceType;
import dev.interlock.finding.Location;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the lines among a thread's frames that say what it holds and what it waits for. */
final class LockLines {
  private static final String CLASS_INIT = "waiting on the Class initialization monitor for ";
  private static final Pattern VERB = Pattern.compile(
      "-\\s++(?:([Ll]ocked)\\s|(waiting to lock|waiting to re-lock in wait\\(\\)|blocked on)\\s"
          + "|(?:waiting on|parking to wait for)\\s)"
          + "|(entered lock|Holding lock): |(Blocked on:|to release lock on|to get lock:) "
          + "|(?:Waiting on|Parked on|notification on|Parking to wait for): ");

  /** {@code <0x1f> (a a.B)}, {@code <a.B@1f>} or {@code a.B@1f}. */
  private static final Pattern OBJECT = Pattern.compile(
      "\\s*+(?:<((?:0x)?\\p{XDigit}++)>\\s*+\\(a ([^)]++)\\)|<?([^\\s<>@]++@(?:0x)?\\p{XDigit}++))");

  private static final Pattern OWNER = Pattern.compile(
      "[Oo]wned by:? (?:\"(.*)\"|(.*?))(?: (?:[Ii]d=|t@)(\\d{1,18}).*| \\(J9VMThread.*)?$");

  private LockLines() {}

  /**
   * Reads a line if it is about a lock.
   *
   * @param synchronizers whether it is in the list of locked synchronizers that follows the frames
   */
  static void read(DumpedThread thread, String line, boolean synchronizers) {
    int classInit = line.indexOf(CLASS_INIT);
    if (classInit >= 0) {
      thread.awaitedClass = line.substring(classInit + CLASS_INIT.length()).strip();
      return;
    }
    Matcher verb = VERB.matcher(line);
    boolean found = verb.find();
    int dash = line.lastIndexOf("- ");
    Blocker object = found
        ? objectAt(line, verb.end())
        : synchronizers && dash >= 0 ? objectAt(line, dash + 1) : null;
    if (object != null && synchronizers) {
      thread.holds(ResourceType.LOCK, object, null);
    } else if (object != null && (verb.group(1) != null || verb.group(3) != null)) {
      Location site = thread.stack.isEmpty() ? null : thread.stack.get(thread.stack.size() - 1);
      thread.holds(ResourceType.MONITOR, object, site);
    } else if (object != null) {
      thread.stoppedAt(object, verb.group(2) != null || verb.group(4) != null);
    }
    readOwner(thread, line);
  }

  static void readOwner(DumpedThread thread, String line) {
    Matcher owner = OWNER.matcher(line);
    if (thread.blocker != null
        && thread.ownerName == null
        && line.contains("wned by")
        && owner.find()) {
      thread.ownerName = owner.group(1) != null ? owner.group(1) : owner.group(2);
      thread.ownerId = owner.group(3) == null ? 0 : Long.parseLong(owner.group(3));
    }
  }

  private static @Nullable Blocker objectAt(String line, int from) {
    Matcher object = OBJECT.matcher(line).region(from, line.length());
    if (!object.lookingAt()) {
      return null;
    }
    return object.group(3) != null
        ? DumpedThread.object(object.group(3))
        : DumpedThread.object(object.group(2), object.group(1).toLowerCase(Locale.ROOT));
  }
}
