package dev.interlock.examples.faults;

import static dev.interlock.examples.Parts.STANDARD;

import dev.interlock.examples.Parts;
import dev.interlock.examples.faults.inverted.BroadcastsShutdown;
import dev.interlock.examples.faults.inverted.ControlUnderEngine;
import dev.interlock.examples.faults.inverted.HelperTakesConn;
import dev.interlock.examples.faults.inverted.IgnoresRefusedPersist;
import dev.interlock.examples.faults.inverted.SearchesOnTheLoop;
import dev.interlock.examples.faults.inverted.ServesBeforePersisting;
import dev.interlock.examples.faults.inverted.WaitsBeforeChecking;
import java.util.List;

/**
 * A fault, and the scenario that tells a service that has it from one that has not.
 *
 * @param site the point or the locks at which it is caught
 * @param inverted the service with this one fix taken out
 */
public record Fault(String title, String site, Parts inverted, Scenario scenario) {
  /** Drives a node, and throws {@link Caught} if it has the fault. Points must be on. */
  public interface Scenario {
    void run(Node node) throws Exception;
  }

  public static final Fault LOST_SHUTDOWN = new Fault(
      "Lost shutdown",
      Races.APPLY,
      STANDARD.withHost(BroadcastsShutdown::new),
      Races::stopEndsAnApplyTaskThatIsMidIteration);
  public static final Fault MISSED_READ = new Fault(
      "Missed wake-up on a read",
      Races.READ,
      STANDARD.withHost(WaitsBeforeChecking::new),
      Races::readReturnsWhenItWasAppliedBeforeItWaits);
  public static final Fault MISSED_WRITE = new Fault(
      "Missed wake-up on a write",
      Races.ADVANCE,
      STANDARD.withHost(WaitsBeforeChecking::new),
      Races::advanceReturnsWhenItWasAppliedBeforeItWaits);
  public static final Fault EARLY_SERVING = new Fault(
      "Serving before the fence",
      Races.FENCE,
      STANDARD.withFence(ServesBeforePersisting::new),
      Races::fenceServesOnlyOnceItHasPersisted);
  public static final Fault STALE_LEADER = new Fault(
      "Serving after losing the lead",
      Races.FENCE,
      STANDARD.withFence(IgnoresRefusedPersist::new),
      Races::fenceNeverServesOnceAnotherNodeLeads);
  public static final Fault REENTRY = new Fault(
      "A helper takes its caller's lock",
      "conn, in Store.hasParent",
      STANDARD.withStore(HelperTakesConn::new),
      LockRules::helperUsesTheConnectionOfItsCaller);
  public static final Fault WRONG_ORDER = new Fault(
      "Locks out of order",
      "control > engine, in Store.add",
      STANDARD.withStore(ControlUnderEngine::new),
      LockRules::handlerTakesControlBeforeEngine);
  public static final Fault BLOCKED_LOOP = new Fault(
      "A slow engine call on the event loop",
      SlowEngine.SITE,
      STANDARD.withRoutes(SearchesOnTheLoop::new),
      LockRules::slowEngineLeavesTheLoopFree);

  public static final List<Fault> ALL = List.of(
      LOST_SHUTDOWN,
      MISSED_READ,
      MISSED_WRITE,
      EARLY_SERVING,
      STALE_LEADER,
      REENTRY,
      WRONG_ORDER,
      BLOCKED_LOOP);

  /** Runs the scenario on a fresh service made of these parts. */
  public void runOn(Parts parts) throws Exception {
    try (Node node = new Node(parts)) {
      scenario.run(node);
    }
  }

  @Override
  public String toString() {
    return title;
  }
}
