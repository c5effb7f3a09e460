package dev.interlock.agent.internal;

import dev.interlock.agent.internal.confirm.Confirmer;
import dev.interlock.agent.internal.track.Access;
import dev.interlock.agent.internal.track.Event;
import dev.interlock.agent.internal.track.FastPath;
import dev.interlock.agent.internal.track.PolledFlags;
import dev.interlock.agent.internal.track.Threads;
import dev.interlock.agent.internal.track.TrackedThread;
import dev.interlock.agent.internal.track.Tracking;
import java.interlock.Hooks;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The agent's end of the bridge. */
final class Receiver extends Hooks {
  private static final Event[] EVENTS = Event.values();

  private final Agent agent;

  Receiver(Agent agent) {
    this.agent = agent;
  }

  @Override
  protected boolean fastMonitorEnter(Object monitor, int site) {
    return FastPath.enter(monitor, Access.of(Access.MONITOR, site, 0));
  }

  @Override
  protected void onMonitorEnter(Object monitor, int site) {
    Tracking.enter(monitor, Access.of(Access.MONITOR, site, 0));
  }

  @Override
  protected boolean fastMonitorTouch(Object monitor, int site) {
    return FastPath.touch(monitor, Access.of(Access.MONITOR, site, 0));
  }

  @Override
  protected void onMonitorTouch(Object monitor, int site) {
    Tracking.touch(monitor, Access.of(Access.MONITOR, site, 0));
  }

  @Override
  protected boolean fastBinEnter(Object map, int bin, int site) {
    return FastPath.enter(map, Access.of(Access.BIN, site, bin));
  }

  @Override
  protected void onBinEnter(Object map, int bin, int site) {
    Tracking.enter(map, Access.of(Access.BIN, site, bin));
  }

  @Override
  protected boolean fastMonitorExit() {
    return FastPath.exit();
  }

  @Override
  protected void onMonitorExit() {
    Tracking.exit();
  }

  @Override
  protected boolean fastLockSite(int site) {
    return FastPath.lockSite(site);
  }

  @Override
  protected void onLockSite(int site) {
    Tracking.lockSite(site);
  }

  @Override
  protected boolean fastLocked(Object lock, int how) {
    return FastPath.locked(lock, how);
  }

  @Override
  protected void onLocked(Object lock, int how) {
    Tracking.locked(lock, how);
  }

  @Override
  protected boolean fastUnlocked(Object lock, int how) {
    return FastPath.unlocked(lock, how);
  }

  @Override
  protected void onUnlocked(Object lock, int how) {
    Tracking.unlocked(lock, how);
  }

  @Override
  protected boolean fastFlagSet(int flag) {
    return PolledFlags.isIgnored(flag);
  }

  @Override
  protected void onFlag(@Nullable Object owner, int flag, boolean sets) {
    PolledFlags.used(owner, flag, sets);
  }

  @Override
  protected boolean fastEvent(@Nullable Object detail, int number) {
    return FastPath.event(detail, number);
  }

  @Override
  protected void onEvent(Object subject, @Nullable Object detail, int number) {
    TrackedThread me = Threads.current();
    if (me.isMuted()) {
      return;
    }
    Event event = EVENTS[number];
    if (event == Event.APPROACH || event == Event.HALT) {
      steer(me, event, subject, detail);
    } else {
      Tracking.event(me, event, subject, detail);
    }
  }

  /** These two may hold the thread up. */
  private void steer(TrackedThread me, Event event, Object subject, @Nullable Object detail) {
    me.mute(true);
    try {
      Confirmer confirmer = agent.confirmer();
      if (event == Event.HALT) {
        agent.finish();
      } else if (confirmer != null) {
        confirmer.approach(me, "".equals(subject) ? null : subject, detail != null);
      }
    } catch (VirtualMachineError | LinkageError noRoom) {
      // The host carries on.
    } finally {
      me.mute(false);
    }
  }

  @Override
  protected Object onLink(int version, Class<?> library) {
    return agent.link(version);
  }

  @Override
  protected void onInject(
      int version,
      Class<?> type,
      String target,
      boolean mayReturn,
      BiFunction<Object, String, Object[]> point) {
    agent.injector().inject(version, type, target, mayReturn, point);
  }

  @Override
  protected @Nullable BiFunction<Object, String, Object[]> injectedPoint(int number) {
    return agent.injector().point(number);
  }

  @Override
  protected void onStartedAgain(String options) {
    agent.startedAgain(options);
  }
}
