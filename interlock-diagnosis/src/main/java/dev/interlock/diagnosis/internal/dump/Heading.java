package dev.interlock.diagnosis.internal.dump;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the first line of a thread, after any prefix of a log.
 *
 * <pre>
 * "main" #1 prio=5 cpu=1.2ms tid=0x7f nid=0x3 runnable    jstack, kill -3, jcmd Thread.print
 * "main" prio=5 Id=1 BLOCKED on a.B@1f owned by "x" Id=9  ThreadInfo, JConsole, Dropwizard
 * "main" - Thread t@1                                     VisualVM, Spring's text
 * #1 "main" virtual WAITING 2025-01-01T00:00:00Z          jcmd Thread.dump_to_file
 * 3XMTHREADINFO "main" J9VMThread:0x1f, state:B           OpenJ9
 * </pre>
 */
final class Heading {
  private static final int MAX_LENGTH = 8192;
  private static final Pattern NAME_END = Pattern.compile(
      "\"\\s++(?=#\\d|(?:daemon\\s++)?(?:os_)?prio=|tid=|cpu=|[Ii]d=\\d|-\\s++Thread\\s++t@|J9VMThread:)");
  private static final Pattern NUMBER_FIRST = Pattern.compile(
      "(?:^|[\\s\\uFEFF])#(\\d{1,18})\\s++\"(.*)\"(\\s++virtual)?(?:\\s++([A-Z_]++)\\s++\\S++)?\\s*+$");
  private static final Pattern STATE =
      Pattern.compile("\\b(RUNNABLE|BLOCKED|WAITING|TIMED_WAITING)\\b");

  private Heading() {}

  static @Nullable DumpedThread read(String line) {
    int open = line.indexOf('"');
    if (open < 0 || line.length() > MAX_LENGTH) {
      return null;
    }
    Matcher end = NAME_END.matcher(line);
    if (end.find(open + 1)) {
      String name = line.substring(afterPrefix(line, open, end.start()) + 1, end.start());
      return nameFirst(
          Spacing.restore(name, line.substring(end.start() + 1)),
          " " + Spacing.single(line.substring(end.end())));
    }
    Matcher numbered = NUMBER_FIRST.matcher(line);
    return line.lastIndexOf('#', open) >= 0 && numbered.find() ? numberFirst(line, numbered) : null;
  }

  /** The first quote may belong to a log's prefix, as in {@code pod="a" "main"}. */
  static int afterPrefix(String line, int first, int nameEnd) {
    int spaced = line.replace('\t', ' ').indexOf(" \"", first) + 1;
    return first > 0 && line.charAt(first - 1) == '=' && spaced > 0 && spaced < nameEnd
        ? spaced
        : first;
  }

  /** Returns whether the thread comes from {@code Thread.dump_to_file}. */
  static boolean isNumberFirst(DumpedThread thread) {
    return thread.identity.startsWith("#") && thread.heading.isEmpty();
  }

  private static DumpedThread numberFirst(String line, Matcher match) {
    DumpedThread thread = new DumpedThread();
    thread.id = Long.parseLong(match.group(1));
    thread.identity = "#" + thread.id;
    thread.name = Spacing.restore(match.group(2), line.substring(match.end(2) + 1));
    if (match.group(4) != null) {
      thread.stateNamed(match.group(4));
    }
    return thread;
  }

  private static DumpedThread nameFirst(String name, String rest) {
    DumpedThread thread = new DumpedThread();
    int owned = rest.indexOf(" owned by");
    String own = owned < 0 ? rest : rest.substring(0, owned);
    thread.name = name;
    thread.heading = own;
    thread.cpuTime = word(own, " cpu=");
    thread.id = number(word(own, " #") + word(own, " Id=") + word(own, " id=") + word(own, " t@"));
    thread.identity = thread.id != 0
        ? "#" + thread.id
        : word(own, " tid=") + word(own, " nid=") + word(own, " J9VMThread:");
    thread.surelyJava = own.startsWith(" #") || own.contains(" J9VMThread:");
    if (!own.contains(" nid=")) {
      readState(thread, rest);
    }
    return thread;
  }

  /** Reads {@code BLOCKED on a.B@1f owned by "x"}, which also follows {@code Thread.State:}. */
  static void readState(DumpedThread thread, String text) {
    Matcher state = STATE.matcher(text);
    if (state.find()) {
      thread.stateNamed(state.group(1));
      String object =
          text.startsWith(" on ", state.end()) ? word(text.substring(state.end()), " on ") : "";
      if (object.indexOf('@') > 0) {
        thread.stoppedAt(DumpedThread.object(object.replace("lock=", "")), false);
      }
      LockLines.readOwner(thread, text);
    }
  }

  private static String word(String text, String after) {
    int start = text.indexOf(after);
    if (start < 0) {
      return "";
    }
    int end = text.indexOf(' ', start + after.length());
    return text.substring(start + after.length(), end < 0 ? text.length() : end);
  }

  /** Returns an id, or zero if the text is none. */
  static long number(String text) {
    boolean digits =
        !text.isEmpty() && text.length() <= 18 && text.chars().allMatch(c -> c >= '0' && c <= '9');
    return digits ? Long.parseLong(text) : 0;
  }
}
