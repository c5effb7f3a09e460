package dev.interlock.agent.internal;

import dev.interlock.agent.internal.track.Access;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.internal.Daemons;
import dev.interlock.internal.bridge.AgentLink;
import dev.interlock.internal.bridge.PlainFinding;
import java.interlock.Hooks;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/** The agent's end of {@link AgentLink}. */
final class LibraryLink {
  private LibraryLink() {}

  /** Returns what {@code Hooks.link} promises. */
  static Object connect(int version, Results results) {
    if (version != AgentLink.VERSION) {
      String warning = "Interlock's library speaks version " + version
          + " of the agent's bridge, and"
          + " the agent version " + AgentLink.VERSION + ". They run apart, so a cycle across both"
          + " kinds of lock may be missed. Use the same release of both.";
      results.note(warning);
      return warning;
    }
    ObjIntConsumer<Object> locks = LibraryLink::lockEvent;
    Consumer<List<?>> findings = plain -> found(PlainFinding.restore(plain), results);
    return List.of(locks, findings);
  }

  private static void lockEvent(Object lock, int flags) {
    int sort = Access.OWN + ((flags & AgentLink.SHARED) != 0 ? Access.READ : 0);
    if ((flags & AgentLink.RELEASED) != 0) {
      Hooks.unlocked(lock, sort);
    } else {
      Hooks.locked(lock, sort + ((flags & AgentLink.TRIED) != 0 ? Access.TRIED : 0));
    }
  }

  /** The host's watchdog does not say when a delay clears; the agent's sees the same delays. */
  private static void found(Finding finding, Results results) {
    boolean watched = Thread.currentThread().getName().startsWith(Daemons.PREFIX);
    boolean delay =
        finding.kind() == Kind.LONG_HOLD || (watched && finding.kind() == Kind.BLOCKED_LOOP);
    if (!delay) {
      results.fromHost(finding);
    }
  }
}
