package dev.interlock.internal.point;

import dev.interlock.internal.Announce;
import dev.interlock.internal.Registration;
import dev.interlock.point.Gate;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Drives points by name for a client outside the process, over any transport. Bad input is an
 * {@link IllegalArgumentException} whose message is one line, and changes nothing.
 */
public final class Control implements AutoCloseable {
  private final Map<String, Gate> gates = new ConcurrentHashMap<>();

  /** Creates one, or throws {@link IllegalStateException} if points are off. */
  public Control() {
    Switch.require();
    FailSite.readEnvironment();
  }

  /** Holds back every {@code panic} until the result is closed, once a reply has been flushed. */
  public Registration replying() {
    return Replies.begin();
  }

  /** Returns each known or configured failpoint with its chain, which is empty if it has none. */
  public SortedMap<String, String> failpoints() {
    SortedMap<String, String> chains = new TreeMap<>();
    Registry.FAILPOINTS.knownNames().forEach(name -> chains.put(name, ""));
    for (FailSite site : Registry.FAILPOINTS.sites()) {
      actions(site.name).ifPresent(chain -> chains.put(site.name, chain));
    }
    return chains;
  }

  /** Returns a failpoint's chain as it was given. */
  public Optional<String> actions(String failpoint) {
    return trigger(failpoint).map(Trigger::actions);
  }

  /** Returns the hit count of a failpoint that has a chain. */
  public OptionalLong hitCount(String failpoint) {
    return trigger(failpoint).stream().mapToLong(Trigger::hitCount).findFirst();
  }

  /** Configures a failpoint for the process. Without a catalog, any name is accepted. */
  public void configure(String failpoint, String actions) {
    Chain chain = ChainParser.parse(actions);
    if (failpoint.isBlank()) {
      throw new IllegalArgumentException("A failpoint needs a name");
    }
    Registry.FAILPOINTS.toArm(failpoint).install(chain, null);
  }

  /** Applies all of a list, {@code name=chain;name=chain}, or none of it. */
  public void configureAll(String list) {
    FailpointList entries = new FailpointList();
    entries.add("The list", list);
    entries.apply();
  }

  /** Removes a failpoint's chain, and returns whether it had one. */
  public boolean remove(String failpoint) {
    return trigger(failpoint).map(Trigger::disarm).orElse(false);
  }

  /** Returns the names of the yield points that are known or armed here. */
  public SortedSet<String> yieldPoints() {
    SortedSet<String> names = Registry.YIELD_POINTS.knownNames();
    names.addAll(gates.keySet());
    return names;
  }

  /** Arms a gate, or throws {@link IllegalStateException} if the point has one. */
  public Gate arm(String point) {
    Gate gate = Gate.arm(point);
    gates.put(point, gate);
    return gate;
  }

  /** Returns the gate that was armed here, to await, count and release its tasks. */
  public Optional<Gate> gate(String point) {
    return Optional.ofNullable(gates.get(point));
  }

  /**
   * Closes a gate, and returns whether there was one.
   *
   * @throws AssertionError if it was never reached; it is closed all the same
   */
  public boolean disarm(String point) {
    Gate gate = gates.remove(point);
    if (gate != null) {
      gate.close();
    }
    return gate != null;
  }

  /** Closes the gates that were armed here, since nobody could release them any more. */
  @Override
  public void close() {
    for (String point : gates.keySet()) {
      try {
        disarm(point);
      } catch (AssertionError unreached) {
        Announce.warning(String.valueOf(unreached.getMessage()));
      }
    }
  }

  private static Optional<Trigger> trigger(String failpoint) {
    return Optional.ofNullable(Registry.FAILPOINTS.find(failpoint))
        .map(site -> site.triggerFor(null));
  }
}
