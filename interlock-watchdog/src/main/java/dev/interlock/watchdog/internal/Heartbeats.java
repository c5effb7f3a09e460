package dev.interlock.watchdog.internal;

import dev.interlock.diagnosis.internal.Stacks;
import dev.interlock.diagnosis.internal.jdk.ThreadIds;
import dev.interlock.diagnosis.internal.track.Hang;
import dev.interlock.diagnosis.report.internal.Words;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import dev.interlock.finding.Location;
import dev.interlock.finding.Participant;
import dev.interlock.finding.Status;
import dev.interlock.internal.Text;
import dev.interlock.metrics.internal.Level;
import dev.interlock.metrics.internal.Readings;
import dev.interlock.watchdog.Heartbeat;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The registered heartbeats. A beat only raises a flag, which the next look turns into a time. */
final class Heartbeats {
  private static final int MAX_DEPTH = 1024;

  private final Set<Pulse> pulses = ConcurrentHashMap.newKeySet();
  private final AtomicLong silences = new AtomicLong();
  private final ActiveTime time;
  private final Duration unhealthy;

  Heartbeats(ActiveTime time, Duration unhealthy) {
    this.time = time;
    this.unhealthy = unhealthy;
  }

  Heartbeat register(String name, Duration limit) {
    Pulse pulse = new Pulse(name, limit);
    pulses.add(pulse);
    return pulse;
  }

  /** Returns a stall for each heartbeat that has stopped. */
  List<Trouble> check() {
    List<Trouble> troubles = new ArrayList<>();
    for (Pulse pulse : pulses) {
      Duration silence = pulse.silence();
      if (silence.compareTo(pulse.limit) > 0) {
        troubles.add(new Trouble(pulse.stall(silence), silence.compareTo(unhealthy) >= 0));
      }
    }
    return troubles;
  }

  void addTo(Readings readings) {
    for (Pulse pulse : pulses) {
      double age = pulse.beaten ? 0 : (time.now() - pulse.lastBeat) / 1e9;
      readings.atLeast(Level.HEARTBEAT_AGE, pulse.name, age);
    }
  }

  private static Participant participant(Thread thread) {
    // A subclass may override getStackTrace; only a virtual or ended thread has no ThreadInfo.
    ThreadInfo info =
        ManagementFactory.getThreadMXBean().getThreadInfo(ThreadIds.of(thread), MAX_DEPTH);
    StackTraceElement[] stack = info != null
        ? info.getStackTrace()
        : thread.isAlive() ? thread.getStackTrace() : new StackTraceElement[0];
    return new Participant(
        thread.getName(),
        ThreadIds.of(thread),
        List.of(),
        null,
        Stacks.withoutGlue(Location.of(stack)));
  }

  private final class Pulse implements Heartbeat {
    final String name;
    final Duration limit;
    volatile boolean beaten = true;
    volatile long lastBeat;
    private volatile WeakReference<@Nullable Thread> beater = new WeakReference<>(null);
    private @Nullable Hang stall;

    Pulse(String name, Duration limit) {
      this.name = name;
      this.limit = limit;
    }

    @Override
    public void beat() {
      if (!beaten || !beater.refersTo(Thread.currentThread())) {
        beater = new WeakReference<>(Thread.currentThread());
        beaten = true;
      }
    }

    @Override
    public void close() {
      pulses.remove(this);
    }

    Duration silence() {
      if (beaten) {
        lastBeat = time.now();
        beaten = false;
        stall = null;
      }
      return Duration.ofNanos(time.now() - lastBeat);
    }

    /** The stack is read once for each silence, since that stops the JVM. */
    Hang stall(Duration silence) {
      stall = stall == null
          ? new Hang("heartbeat " + silences.incrementAndGet(), finding(), silence)
          : new Hang(stall.id(), stall.finding(), silence);
      return stall;
    }

    private Finding finding() {
      Thread thread = beater.get();
      List<Participant> threads = thread == null ? List.of() : List.of(participant(thread));
      String who = thread == null
          ? "no live thread is known to have sent one"
          : Text.quoted(thread.getName()) + " sent the last"
              + (thread.isAlive() ? "" : ", and has ended");
      return new Finding(
          Kind.STALL,
          Status.OCCURRED,
          "Heartbeat %s has had no beat for over %s; %s."
              .formatted(Text.quoted(name), Words.seconds(limit.toNanos() / 1e9), who),
          "See what keeps that work from going on. If it has rightly ended, close its heartbeat.",
          threads,
          threads.stream()
              .flatMap(participant -> Stream.ofNullable(Stacks.site(participant.stack())))
              .toList());
    }
  }
}
