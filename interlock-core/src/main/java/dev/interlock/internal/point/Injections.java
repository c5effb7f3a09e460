package dev.interlock.internal.point;

import dev.interlock.internal.bridge.AgentLink;
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Asks the agent to weave points. It holds them weakly, so that this library can be unloaded. */
public final class Injections {
  /** The points that are woven, by kind and name. Guarded by the class. */
  private static final Map<String, Object> WOVEN = new HashMap<>();

  private Injections() {}

  /** Makes the code at a place in a class reach a yield point, and returns the point's name. */
  public static String yieldPoint(Class<?> type, String place) {
    InjectionTarget target = target(type, place);
    weave(type, target, false, new InjectedYieldPoint(target.pointName()));
    return target.pointName();
  }

  /** Makes the code at a place in a class hit a failpoint, and returns the failpoint's name. */
  public static String failpoint(Class<?> type, String place) {
    InjectionTarget target = target(type, place);
    weave(type, target, true, new InjectedFailpoint(target));
    return target.pointName();
  }

  private static InjectionTarget target(Class<?> type, String place) {
    Switch.require();
    return InjectionTarget.parse(type.getName() + "#" + place);
  }

  private static synchronized void weave(
      Class<?> type, InjectionTarget target, boolean mayReturn, BiFunction<?, ?, ?> point) {
    String key = (mayReturn ? "failpoint " : "yield point ") + target;
    if (WOVEN.containsKey(key)) {
      return;
    }
    try {
      Class.forName("java.interlock.Hooks", false, null)
          .getMethod(
              "inject", int.class, Class.class, String.class, boolean.class, BiFunction.class)
          .invoke(null, AgentLink.VERSION, type, target.toString(), mayReturn, point);
    } catch (InvocationTargetException refused) {
      throw refused.getCause() instanceof RuntimeException reason
          ? reason
          : new IllegalStateException("The agent failed to inject " + target, refused.getCause());
    } catch (ReflectiveOperationException noAgent) {
      throw new IllegalStateException(
          "Injecting a point needs Interlock's agent. Start this JVM with"
              + " -javaagent:interlock-agent.jar, or through `interlock run`.",
          noAgent);
    }
    WOVEN.put(key, point);
  }

  private static final class InjectedYieldPoint
      implements BiFunction<@Nullable Object, @Nullable String, Object @Nullable []> {
    private final YieldSite site;

    InjectedYieldPoint(String name) {
      site = Registry.YIELD_POINTS.declare(name);
    }

    /**
     * The code did not choose to have a point, so the rules for one apply only while it is armed.
     */
    @Override
    public Object @Nullable [] apply(@Nullable Object instance, @Nullable String resultType) {
      if (site.reach() && site.enterToBlock()) {
        site.block(instance);
      }
      return null;
    }
  }
}
