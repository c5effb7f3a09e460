package dev.interlock.internal.point;

import dev.interlock.internal.Announce;
import dev.interlock.internal.Text;
import dev.interlock.point.FailpointException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A failpoint while points are on. It has at most one configuration for each test and one for the
 * process; a test's own hides the process's from it.
 */
public final class FailSite extends Site {
  private static final Object ENVIRONMENT_LOCK = new Object();
  private static volatile boolean environmentRead;

  private final List<Trigger> triggers = new CopyOnWriteArrayList<>();

  FailSite(String name) {
    super(name);
  }

  /** Returns the site of a failpoint in the code. */
  public static FailSite declare(String name) {
    FailSite site = Registry.FAILPOINTS.declare(name);
    readEnvironment();
    return site;
  }

  /** Configures a failpoint for the calling thread's test, or else for the process. */
  public static Trigger configure(String name, String actions) {
    Registry.FAILPOINTS.requireWellFormed(name);
    Chain chain = ChainParser.parse(actions);
    readEnvironment();
    return Registry.FAILPOINTS.toArm(name).install(chain, Scope.current());
  }

  /** Removes the configuration that the calling thread would meet, if there is one. */
  public static boolean remove(String name) {
    readEnvironment();
    FailSite site = Registry.FAILPOINTS.find(name);
    Trigger trigger = site == null ? null : site.triggerFor(Scope.current());
    return trigger != null && trigger.disarm();
  }

  /** Applies the environment's lists, once. If one is bad, the first caller is thrown at. */
  static void readEnvironment() {
    if (environmentRead) {
      return;
    }
    FailpointList list = new FailpointList();
    synchronized (ENVIRONMENT_LOCK) {
      if (environmentRead) {
        return;
      }
      try {
        for (String variable : Switch.VARIABLES) {
          list.add(variable, System.getenv().getOrDefault(variable, ""));
        }
        list.apply();
      } finally {
        environmentRead = true;
      }
    }
    list.warnOfMalformedNames();
    list.warnAtExitOfUnknownNames();
  }

  /** Logs that a configuration has come to its end without a site to act on, if so. */
  static void warnIfUnknown(String name) {
    if (!Registry.FAILPOINTS.isKnown(name)) {
      Announce.warning(
          "A failpoint was configured, but could never fire. " + Registry.FAILPOINTS.unknown(name));
    }
  }

  Trigger install(Chain chain, @Nullable Scope owner) {
    Trigger trigger = new Trigger(this, chain, owner);
    Trigger replaced;
    synchronized (this) {
      replaced = triggers.stream().filter(old -> old.owner == owner).findFirst().orElse(null);
      // The newest goes first, so that no hit falls between the old chain and the new.
      triggers.add(0, trigger);
    }
    trigger.start();
    if (replaced != null) {
      replaced.disarm();
    }
    return trigger;
  }

  /** Evaluates the failpoint, and returns the action if it is a {@code return}. */
  public @Nullable Action hit(boolean canReturn) {
    return reach() ? hitSlowly(canReturn) : null;
  }

  private @Nullable Action hitSlowly(boolean canReturn) {
    Trigger trigger = isArmed() ? triggerFor(Scope.current()) : null;
    Action action = trigger == null ? null : trigger.choose();
    if (action == null) {
      action = Interceptors.hit(name, canReturn);
    }
    if (action == null) {
      return null;
    }
    if (action.verb() == Action.Verb.RETURN && canReturn) {
      return action;
    }
    perform(action, trigger);
    return null;
  }

  private void perform(Action action, @Nullable Trigger trigger) {
    switch (action.verb()) {
      case OFF -> {}
      case RETURN ->
        throw new IllegalStateException("The failpoint " + Text.quoted(name)
            + " was told to return, but its site calls hit(), which cannot."
            + " Use hit(value) or hitOrThrow(failure) there, or the panic action.");
      case SLEEP -> Waits.atSite(new CompletableFuture<>(), action.nanos(), this::describeWait);
      case DELAY -> Waits.spin(action.nanos(), this::describeWait);
      case PANIC -> {
        Replies.awaitFlushed();
        throw new FailpointException(textOf(action, "panic"));
      }
      case PRINT -> Announce.info(textOf(action, "executed"));
      case PAUSE ->
        Objects.requireNonNull(trigger, "Only a configured chain can pause").pause();
      case YIELD -> giveWay();
      case BREAK -> {
        Announce.info("failpoint " + name + " break: to stop here, set a breakpoint in "
            + FailSite.class.getName() + ".breakpoint");
        breakpoint();
      }
    }
  }

  private String describeWait() {
    return "time to pass at the failpoint " + Text.quoted(name);
  }

  private String textOf(Action action, String otherwise) {
    return Objects.requireNonNullElse(action.text(), "failpoint " + name + " " + otherwise);
  }

  @SuppressWarnings("ThreadPriorityCheck") // It is what the yield action asks for.
  private static void giveWay() {
    Thread.yield();
  }

  /** Called by the {@code break} action, for a debugger to stop in. */
  private static void breakpoint() {}

  @Nullable
  Trigger triggerFor(@Nullable Scope scope) {
    Trigger processWide = null;
    for (Trigger trigger : triggers) {
      if (trigger.owner == null) {
        processWide = processWide == null ? trigger : processWide;
      } else if (trigger.isFor(scope)) {
        return trigger;
      }
    }
    return processWide;
  }

  List<Trigger> triggers() {
    return triggers;
  }

  @Override
  boolean isArmed() {
    return !triggers.isEmpty();
  }
}
