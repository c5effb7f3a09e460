package dev.interlock.watchdog;

import dev.interlock.diagnosis.internal.jdk.StuckPools;
import dev.interlock.finding.Finding;
import dev.interlock.loop.EventLoop;
import dev.interlock.metrics.internal.Names;
import dev.interlock.watchdog.internal.Settings;
import dev.interlock.watchdog.internal.Watcher;
import dev.interlock.watchdog.internal.bundle.Limits;
import dev.interlock.watchdog.internal.http.Addresses;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;

/**
 * Looks at this JVM twice a second, logs the cause of each hang, and saves a bundle of evidence. It
 * serves {@code /v1/health}, {@code /v1/findings}, {@code /metrics} and a live report at {@code /}
 * from its own daemons, which take no lock of the application.
 *
 * <pre>{@code
 * try (Watchdog dog = Watchdog.builder().port(9470).eventLoop("io", loop).start()) {
 *   serve();
 * }
 * }</pre>
 */
public final class Watchdog implements AutoCloseable {
  private final Watcher watcher;
  private final List<EventLoop> marks = new ArrayList<>();

  private Watchdog(Watcher watcher) {
    this.watcher = watcher;
  }

  /** Begins a watchdog with the default settings. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Returns the port that the endpoints are served on.
   *
   * @throws IllegalStateException if there is no server
   */
  public int port() {
    return watcher.port();
  }

  /**
   * Returns the port of the control of points.
   *
   * @throws IllegalStateException if it was not asked for
   */
  public int controlPort() {
    return watcher.controlPort();
  }

  /** Returns the faults that last at this moment, the best proven first. */
  public List<Finding> active() {
    return watcher.active();
  }

  /** Starts to expect a beat at least once in every {@code limit}, counted from now. */
  public Heartbeat heartbeat(String name, Duration limit) {
    return watcher.heartbeat(Objects.requireNonNull(name, "name"), positive("limit", limit));
  }

  /**
   * Stops watching and serving. It gives a bundle that is being written a few seconds to finish,
   * then ends its threads. Closing again does nothing.
   */
  @Override
  public void close() {
    watcher.close();
    marks.forEach(EventLoop::close);
  }

  private static Duration positive(String what, Duration duration) {
    if (duration.isNegative() || duration.isZero()) {
      throw new IllegalArgumentException(what + " must be positive, not " + duration);
    }
    Duration never = Duration.ofDays(10_000); // Anything longer could overflow in nanoseconds.
    return duration.compareTo(never) > 0 ? never : duration;
  }

  /** The settings of a watchdog. */
  public static final class Builder {
    private final Settings settings = new Settings();
    private final List<Map.Entry<String, Executor>> loops = new ArrayList<>();
    private InetSocketAddress address = Addresses.loopback(0);
    private boolean serves = true;

    private Builder() {
      settings.bundles = Path.of("interlock-bundles");
      settings.announce = true;
    }

    /** Serves on this port, or on any free one if it is 0. By default a free one is logged. */
    public Builder port(int port) {
      address = new InetSocketAddress(address.getAddress(), port);
      settings.announce = false;
      serves = true;
      return this;
    }

    /** Serves on this address instead of loopback. The endpoints have no authentication. */
    public Builder address(InetAddress host) {
      address = new InetSocketAddress(Objects.requireNonNull(host, "host"), address.getPort());
      return this;
    }

    /** Serves no endpoints. */
    public Builder withoutServer() {
      serves = false;
      return this;
    }

    /**
     * Writes bundles into this directory, which is made when first needed. The default is
     * {@code interlock-bundles} in the working directory.
     */
    public Builder bundles(Path directory) {
      settings.bundles = Objects.requireNonNull(directory, "directory");
      return this;
    }

    /** Keeps the newest bundles, up to this number and this size in all: 10 and 256 MiB. */
    public Builder bundleLimits(int count, long bytes) {
      settings.bundleLimits = new Limits(count, bytes);
      return this;
    }

    /** Writes no bundles. */
    public Builder withoutBundles() {
      settings.bundles = null;
      return this;
    }

    /**
     * Watches a single-threaded executor, or each member of a group such as Netty's, by queueing a
     * tiny task on it at each look. It is also {@linkplain EventLoop#mark marked} as an event loop
     * until the watchdog closes.
     */
    public Builder eventLoop(String name, Executor loop) {
      loops.add(Map.entry(name, loop));
      return this;
    }

    /** Adds a listener. */
    public Builder listener(HangListener listener) {
      settings.listeners.add(Objects.requireNonNull(listener, "listener"));
      return this;
    }

    /** Begins the names at {@code /metrics} with this instead of {@code interlock}. */
    public Builder metricsPrefix(String prefix) {
      settings.metricsPrefix = Names.prefix(prefix);
      return this;
    }

    /**
     * Serves the control of failpoints and gates on this port of loopback, or on any free one if it
     * is 0. Points must be on. Otherwise it is served only if {@code GOFAIL_HTTP} is set.
     */
    public Builder controlPort(int port) {
      settings.control = Addresses.loopback(port);
      return this;
    }

    /** Sets the time between two looks, 500 ms by default. A deadlock takes up to three. */
    public Builder interval(Duration interval) {
      settings.interval = positive("interval", interval);
      return this;
    }

    /** Sets how long an event loop may be blocked, 2 s by default. */
    public Builder blockedLoopAfter(Duration limit) {
      settings.blockedLoop = positive("blockedLoopAfter", limit);
      return this;
    }

    /** Sets how long a holder may keep others waiting, 5 s by default. */
    public Builder longHoldAfter(Duration limit) {
      settings.longHold = positive("longHoldAfter", limit);
      return this;
    }

    /** Sets how long a thread that others need may sit in one untimed wait, 15 s by default. */
    public Builder stallAfter(Duration limit) {
      settings.stall = positive("stallAfter", limit);
      return this;
    }

    /** Sets how long a loop or a heartbeat may be stuck before health is 503, 30 s by default. */
    public Builder unhealthyAfter(Duration limit) {
      settings.unhealthy = positive("unhealthyAfter", limit);
      return this;
    }

    /**
     * Starts the watchdog. If this fails, nothing is left running.
     *
     * @throws IOException if a port cannot be bound
     * @throws IllegalStateException if {@link #controlPort} was set while points are off
     */
    public Watchdog start() throws IOException {
      settings.address = serves ? address : null;
      settings.sources.clear(); // A builder may start several watchdogs, which cannot share one.
      settings.sources.add(new StuckPools());
      if (settings.control == null) {
        settings.control = Addresses.ofControl(System.getenv("GOFAIL_HTTP"));
      }
      Watchdog dog = new Watchdog(Watcher.start(settings));
      try {
        for (Map.Entry<String, Executor> loop : loops) {
          dog.marks.add(EventLoop.mark(loop.getKey(), loop.getValue()));
          dog.watcher.watchLoop(loop.getKey(), loop.getValue());
        }
        return dog;
      } catch (RuntimeException refused) {
        dog.close();
        throw refused;
      }
    }
  }
}
