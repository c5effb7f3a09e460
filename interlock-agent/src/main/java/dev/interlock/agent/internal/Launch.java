package dev.interlock.agent.internal;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The first class in the isolated loader. It defines the bridge, so it can not refer to it. */
public final class Launch {
  private static final String BRIDGE = "java.interlock.Hooks";

  private Launch() {}

  /** Starts the agent, or passes the options to the one that is running. */
  public static void start(String options, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    Options parsed = Options.parse(options);
    Class<?> running = runningBridge();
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
    Module bridge = defineBridge().getModule();
    instrumentation.redefineModule(base, Set.of(bridge), Map.of(), Map.of(), Set.of(), Map.of());
    Agent.start(parsed, instrumentation);
  }

  private static @Nullable Class<?> runningBridge() {
    try {
      return Class.forName(BRIDGE, false, null);
    } catch (ClassNotFoundException first) {
      return null;
    }
  }

  private static Class<?> defineBridge() throws IOException, ReflectiveOperationException {
    byte[] bytes;
    try (InputStream in =
        Launch.class.getClassLoader().getResourceAsStream("java/interlock/Hooks.class")) {
      bytes = Objects.requireNonNull(in).readAllBytes();
    }
    Class<?> unsafe = Class.forName("jdk.internal.misc.Unsafe");
    return (Class<?>) unsafe
        .getMethod(
            "defineClass",
            String.class,
            byte[].class,
            int.class,
            int.class,
            ClassLoader.class,
            ProtectionDomain.class)
        .invoke(
            unsafe.getMethod("getUnsafe").invoke(null), BRIDGE, bytes, 0, bytes.length, null, null);
  }
}
