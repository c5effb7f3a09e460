package dev.interlock.internal.point;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import dev.interlock.finding.Status;
import dev.interlock.internal.Text;
import dev.interlock.internal.finding.FindingStore;
import dev.interlock.internal.lock.LockInspector;
import dev.interlock.internal.lock.Sites;
import java.util.List;
import java.util.regex.Pattern;

/** Refuses the blocking form of a point on a marked event loop, or on any of Netty's I/O loops. */
final class EventLoops {
  /*
   * Netty's thread class proves nothing: plain pools use it, and loops can do without it. The frame
   * that runs the loop does, even where Netty is shaded. A stack walk is slow, so a thread is
   * cleared once and for all.
   */
  private static final Pattern NETTY_LOOP = Pattern.compile(
      "(.*\\.)?netty\\d?\\.(.*\\.)?channel\\.(.*\\.)?(SingleThreadIo|Nio|Epoll|KQueue|IOUring)EventLoop");

  private EventLoops() {}

  /** Throws on an event loop, and otherwise clears the thread to block. */
  static void requireNone(String point) {
    String loop = LockInspector.currentLoop();
    if (loop != null) {
      throw refuse(point, "the event loop " + Text.quoted(loop));
    }
    if (StackWalker.getInstance().walk(frames -> frames.anyMatch(EventLoops::runsNettyLoop))) {
      throw refuse(
          point, "Netty's event loop " + Text.quoted(Thread.currentThread().getName()));
    }
    LockInspector.clearToBlock();
  }

  private static boolean runsNettyLoop(StackWalker.StackFrame frame) {
    String type = frame.getClassName();
    return type.endsWith("EventLoop") && NETTY_LOOP.matcher(type).matches();
  }

  // A loop often swallows what its tasks throw, so this is a finding as well.
  private static IllegalStateException refuse(String point, String loop) {
    String summary = "block() at " + Text.quoted(point) + " would stop " + loop + ".";
    String advice = "Use pass(executor), pass(executor, continuation) or after(stage, executor),"
        + " which park the task and leave the thread free.";
    FindingStore.report(Kind.BLOCKED_LOOP, point, () -> {
      Thread thread = Thread.currentThread();
      Location site = Sites.find();
      Participant blocked = new Participant(
          thread.getName(), thread.getId(), List.of(), null, Location.of(thread.getStackTrace()));
      return new Finding(
          Kind.BLOCKED_LOOP,
          Status.OCCURRED,
          summary,
          advice,
          List.of(blocked),
          site == null ? List.of() : List.of(site));
    });
    return new IllegalStateException(summary + " " + advice);
  }
}
