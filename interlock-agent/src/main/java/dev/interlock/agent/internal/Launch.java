package dev.interlock.agent.internal;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.Set;

/** The first class in the isolated loader. It defines the bridge, so it can not refer to it. */
public final class Launch {
  private Launch() {}

  /** Starts the agent, or passes the options to the one that is running. */
  public static void start(String options, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    Options parsed = Options.parse(options);
    Class<?> running = BridgeClass.find();
    if (running != null) {
      running.getMethod("startedAgain", String.class).invoke(null, options);
      return;
    }
    Module base = Object.class.getModule();
    Set<Module> own = Set.of(Launch.class.getModule());
    instrumentation.redefineModule(
        base,
        Set.of(),
        Map.of("jdk.internal.misc", own, "jdk.internal.access", own),
        Map.of("java.lang", own, "java.util.concurrent", own, "java.util.concurrent.locks", own),
        Set.of(),
        Map.of());
    Module bridge = BridgeClass.define().getModule();
    instrumentation.redefineModule(base, Set.of(bridge), Map.of(), Map.of(), Set.of(), Map.of());
    Agent.start(parsed, instrumentation);
  }
}
